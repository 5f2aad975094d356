import { anyOf } from "../database/any-of.ts";
import { now } from "../database/clock.ts";
import type { Database } from "../database/tables.ts";
import { withJob } from "../store/with-job.ts";
import { endAttempts } from "./end-attempts.ts";
import { lockOpenCalls } from "./open-calls.ts";

const ending = { status: "expired", reason: "The worker stopped answering" } as const;

/** Returns to the queue the calls whose workers have stopped sending heartbeats. */
export async function expireClaims(db: Database): Promise<void> {
  for (const [jobId, overdue] of Map.groupBy(await overdueCalls(db), (call) => call.job_id)) {
    await withJob(db, jobId, async (job) => {
      const ids = overdue.map(({ id }) => id);
      const calls = await lockOpenCalls(job, ids);
      const stillOverdue = (await overdueCalls(job.db, ids)).flatMap(({ id }) => calls.get(id) ?? []);
      await endAttempts(
        job,
        stillOverdue.map((call) => ({ call, ending })),
      );
    });
  }
}

function overdueCalls(db: Database, among?: string[]): Promise<{ id: string; job_id: string }[]> {
  const overdue = db
    .selectFrom("calls")
    .select(["id", "job_id"])
    .where("status", "=", "claimed")
    .where("claimed_until", "<", now);
  return (among ? overdue.where("id", "=", anyOf(among)) : overdue).execute();
}
