import type { LockedJob } from "../../store/transactions/with-job.ts";

export async function addSpending(job: LockedJob, usd: number): Promise<void> {
  if (usd === 0) return;
  await job.db
    .updateTable("jobs")
    .set((eb) => ({ spent_usd: eb("spent_usd", "+", usd) }))
    .where("id", "=", job.id)
    .execute();
  job.spentUsd += usd;
}
