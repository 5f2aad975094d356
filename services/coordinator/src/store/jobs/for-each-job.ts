import { errorMessage } from "@mishap/runtime/error-message";
import { willMend } from "@mishap/runtime/failures/failure-kind";
import type { Database } from "../database/tables.ts";
import { type LockedJob, withJob } from "../transactions/with-job.ts";
import { pauseRunningJob } from "./job-status.ts";

/**
 * For upkeep: writes about each job's rows in a transaction of its own, and throws only once every job has had its
 * turn. A job on which the write will always fail is paused, or it would wait for ever.
 */
export async function forEachJob<Row extends { job_id: string }>(
  db: Database,
  rows: Row[],
  write: (job: LockedJob, rows: Row[]) => Promise<void>,
): Promise<void> {
  const errors: unknown[] = [];
  for (const [id, own] of Map.groupBy(rows, (row) => row.job_id)) {
    await withJob(db, id, (job) => write(job, own)).catch(async (error) => {
      errors.push(error);
      const reason = `Mishap hit an internal error and kept the results so far: ${errorMessage(error)}`;
      if (!willMend(error)) await pauseRunningJob(db, id, reason).catch(() => {});
    });
  }
  if (errors.length > 0) throw errors[0];
}
