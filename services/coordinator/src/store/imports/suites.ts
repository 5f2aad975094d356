import type { Suite, SuiteListing } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import { inBatches } from "../database/batcher.ts";
import { anyOf } from "../database/fragments.ts";
import { findRecords, upsert } from "../database/records.ts";
import type { Database } from "../database/tables.ts";
import { taskHash } from "../episodes/episode-columns.ts";

/** Replaces a suite of the same name. Jobs keep their own copies, so none is affected. */
export async function saveSuite(db: Database, { tasks, ...suite }: Suite): Promise<void> {
  const { name } = suite;
  const listing = JSON.stringify(listingOf({ ...suite, tasks }));
  await upsert(db, "suites", ["name"], { name, listing, record: JSON.stringify(suite) });
  await db.deleteFrom("suite_tasks").where("suite", "=", name).execute();
  const rows = tasks.map((task, position) => ({
    suite: name,
    position,
    id: task.id,
    hash: taskHash(task),
    record: JSON.stringify(task),
  }));
  await inBatches(rows, (batch) => db.insertInto("suite_tasks").values(batch).execute());
}

export function listingOf({ name, tasks, seeds, cases }: Suite): SuiteListing {
  return { name, tasks: tasks.length, seeds: seeds.length, cases: cases.length };
}

export async function findImportedSuite(db: Database, name: string): Promise<Suite | undefined> {
  const [suite] = await findRecords(db, "suites", { name });
  return suite && { ...suite, tasks: await findRecords(db, "suite_tasks", { suite: name }, "position") };
}

export async function listImportedSuites(db: Database): Promise<SuiteListing[]> {
  return (await db.selectFrom("suites").select("listing").orderBy("name").execute()).map(
    ({ listing }) => listing,
  );
}

export interface TaskVersion {
  suite: string;
  hash: string;
  record: Task;
}

/** Every imported task with one of these ids. Suites may hold different tasks under one id. */
export async function findImportedTasks(
  db: Database,
  ids: readonly string[],
): Promise<Map<string, TaskVersion[]>> {
  const rows = await db
    .selectFrom("suite_tasks")
    .select(["suite", "hash", "record"])
    .where("id", "=", anyOf(ids))
    .orderBy("suite")
    .execute();
  return Map.groupBy(rows, ({ record }) => record.id);
}
