import type { JobSettings, JobStatus } from "@mishap/schemas/job";
import type { Database } from "../database/tables.ts";
import { type EventfulJob, storeEvents } from "./events.ts";

/** A transaction that holds its job's row. */
export interface LockedJob extends EventfulJob {
  status: JobStatus;
  settings: JobSettings;
  holder: string | null;
  spentUsd: number;
}

export class JobNotFound extends Error {
  override name = "JobNotFound";

  constructor(id: string) {
    super(`There is no job ${id}`);
  }
}

/**
 * Writes about a job take its row first. That rules out deadlocks, keeps the budget exact across replicas,
 * and makes events commit in the order of their ids.
 */
export function withJob<Result>(
  db: Database,
  id: string,
  write: (job: LockedJob) => Promise<Result>,
): Promise<Result> {
  return db.transaction().execute(async (transaction) => {
    const row = await transaction
      .selectFrom("jobs")
      .select(["id", "status", "settings", "holder", "spent_usd as spentUsd"])
      .where("id", "=", id)
      .forNoKeyUpdate()
      .executeTakeFirstOrThrow(() => new JobNotFound(id));
    const job: LockedJob = { ...row, db: transaction, events: [] };
    const result = await write(job);
    await storeEvents(job);
    return result;
  });
}
