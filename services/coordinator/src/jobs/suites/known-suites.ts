import type { Suite, SuiteListing } from "@mishap/schemas/tasks/suite";
import type { Database } from "../../store/database/tables.ts";
import { taskHash } from "../../store/episodes/episode-columns.ts";
import {
  findImportedSuite,
  findImportedTasks,
  listImportedSuites,
  listingOf,
  type TaskVersion,
} from "../../store/imports/suites.ts";
import { bundledSuites } from "./bundled-suites.ts";

// What a user has imported always comes before what is bundled, so no release changes what a name or an id means.

export async function findSuite(db: Database, name: string): Promise<Suite | undefined> {
  return (await findImportedSuite(db, name)) ?? (await bundledSuites()).find((suite) => suite.name === name);
}

export async function listSuites(db: Database): Promise<SuiteListing[]> {
  const imported = await listImportedSuites(db);
  const bundled = (await bundledSuites()).filter(
    (suite) => !imported.some(({ name }) => name === suite.name),
  );
  return [...imported, ...bundled.map((suite) => ({ ...listingOf(suite), bundled: true }))];
}

/** The tasks with each of these ids. A bundled one counts if none is imported, or if its suite is `preferred`. */
export async function findTasks(
  db: Database,
  ids: readonly string[],
  preferred?: string,
): Promise<Map<string, TaskVersion[]>> {
  const found = await findImportedTasks(db, ids);
  if (!preferred && ids.every((id) => found.has(id))) return found;
  const wanted = new Set(ids);
  for (const { name, tasks } of await bundledSuites()) {
    for (const record of tasks.filter(({ id }) => wanted.has(id))) {
      const imported = found.get(record.id);
      if (imported && (name !== preferred || imported.some(({ suite }) => suite === name))) continue;
      found.set(record.id, [{ suite: name, hash: taskHash(record), record }]);
    }
  }
  return found;
}
