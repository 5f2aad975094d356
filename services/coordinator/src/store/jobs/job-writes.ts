import type { JobProblem, JobSettings } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import { type InsertObject, sql } from "kysely";
import { inputBlobs, noteBlobs } from "../blobs/job-blobs.ts";
import type { Database, Tables } from "../database/tables.ts";
import { addProblem } from "../results/problems.ts";
import { type EventfulJob, storeEvents } from "../transactions/events.ts";
import { inTransaction, type LockedJob } from "../transactions/with-job.ts";

interface NewJob extends JobPlan {
  id: string;
  idempotencyKey: string | undefined;
  requestHash: string;
  problems: JobProblem[];
}

/** Stores nothing, and gives false, if another job has the idempotency key. */
export function queueNewJob(database: Database, given: NewJob): Promise<boolean> {
  const columns = { id: given.id, idempotency_key: given.idempotencyKey, request_hash: given.requestHash };
  return inTransaction(database, async (db) => {
    if (!(await insertJob(db, given, columns))) return false;
    const job: EventfulJob = { db, id: given.id, events: [{ type: "job", status: "queued", reason: null }] };
    for (const problem of given.problems) await addProblem(job, problem);
    await storeEvents(job);
    return true;
  });
}

/** Gives false if its id or its idempotency key is taken. */
export async function insertJob(
  db: Database,
  { settings, input }: JobPlan,
  columns: { id: string; request_hash: string } & Partial<InsertObject<Tables, "jobs">>,
): Promise<boolean> {
  const json = { settings: JSON.stringify(settings), input: JSON.stringify(input) };
  const added = await db
    .insertInto("jobs")
    .values({ kind: settings.kind, status: "queued", task_count: input.tasks.length, ...json, ...columns })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  if (added) await noteBlobs({ db, id: added.id }, inputBlobs(input));
  return added !== undefined;
}

export async function saveSettings({ db, id }: LockedJob, settings: JobSettings): Promise<void> {
  await db
    .updateTable("jobs")
    .set({ settings: JSON.stringify(settings) })
    .where("id", "=", id)
    .execute();
}

/** Every row of the job goes with it. Its blobs become loose. */
export async function removeJob({ db, id }: LockedJob): Promise<void> {
  await sql`insert into loose_blobs (hash) select hash from job_blobs where job_id = ${id} on conflict do nothing`.execute(
    db,
  );
  await db.deleteFrom("jobs").where("id", "=", id).execute();
}
