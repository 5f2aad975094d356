import type { ImportedState } from "@mishap/schemas/jobs/job-input";
import { anyOf } from "../database/fragments.ts";
import type { Database } from "../database/tables.ts";

export async function saveImportedState(db: Database, { taskId, state }: ImportedState): Promise<void> {
  const record = JSON.stringify(state);
  await db
    .insertInto("imported_states")
    .values({ task_id: taskId, record })
    .onConflict((conflict) => conflict.column("task_id").doUpdateSet({ record }))
    .execute();
}

export function findImportedStates(db: Database, taskIds: readonly string[]): Promise<ImportedState[]> {
  return db
    .selectFrom("imported_states")
    .select(["task_id as taskId", "record as state"])
    .where("task_id", "=", anyOf(taskIds))
    .execute();
}
