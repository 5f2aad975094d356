import type { JobSettings, JobStatus } from "@mishap/schemas/jobs/job";
import type { Database } from "../database/tables.ts";
import { type EventfulJob, storeEvents } from "./events.ts";

/** A transaction that holds its job's row. */
export interface LockedJob extends EventfulJob {
  status: JobStatus;
  settings: JobSettings;
  holder: string | null;
  spentUsd: number;
  /** For effects outside the database, since a transaction may be rolled back and run again. */
  afterCommit(effect: () => void): void;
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
export async function withJob<Result>(
  db: Database,
  id: string,
  write: (job: LockedJob) => Promise<Result>,
): Promise<Result> {
  const effects: (() => void)[] = [];
  const committed = await db.transaction().execute(async (transaction) => {
    const row = await transaction
      .selectFrom("jobs")
      .select(["id", "status", "settings", "holder", "spent_usd as spentUsd"])
      .where("id", "=", id)
      .forNoKeyUpdate()
      .executeTakeFirstOrThrow(() => new JobNotFound(id));
    const job: LockedJob = {
      ...row,
      db: transaction,
      events: [],
      afterCommit: (effect) => effects.push(effect),
    };
    const result = await write(job);
    await storeEvents(job);
    return result;
  });
  for (const effect of effects) effect();
  return committed;
}

/** For writes that belong together, but to no job that exists yet. */
export function inTransaction<Result>(
  db: Database,
  write: (db: Database) => Promise<Result>,
): Promise<Result> {
  return db.transaction().execute(write);
}
