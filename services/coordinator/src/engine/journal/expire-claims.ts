import type { RawBuilder } from "kysely";
import { anyOf, now } from "../../store/database/fragments.ts";
import type { Database } from "../../store/database/tables.ts";
import { forEachJob } from "../../store/jobs/for-each-job.ts";
import { endAttempts } from "./end-attempts.ts";
import { lockOpenCalls } from "./open-calls.ts";

type Moment = Date | RawBuilder<Date>;

const ending = { status: "expired", reason: "The worker stopped answering" } as const;

/** Returns to the queue the calls whose workers had stopped sending heartbeats by then. */
export async function expireClaims(db: Database, by: Moment = now): Promise<void> {
  await forEachJob(db, await overdueCalls(db, by), async (job, overdue) => {
    const ids = overdue.map(({ id }) => id);
    const calls = await lockOpenCalls(job, ids);
    const stillOverdue = (await overdueCalls(job.db, by, ids)).flatMap(({ id }) => calls.get(id) ?? []);
    await endAttempts(
      job,
      stillOverdue.map((call) => ({ call, ending })),
    );
  });
}

function overdueCalls(db: Database, by: Moment, among?: string[]): Promise<{ id: string; job_id: string }[]> {
  const overdue = db
    .selectFrom("calls")
    .select(["id", "job_id"])
    .where("status", "=", "claimed")
    .where("claimed_until", "<", by);
  return (among ? overdue.where("id", "=", anyOf(among)) : overdue).execute();
}
