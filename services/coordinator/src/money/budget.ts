import type { Grant } from "@mishap/schemas/subjects/coordinator";
import { sql } from "kysely";
import { givenRows } from "../database/given-rows.ts";
import type { LockedJob } from "../store/with-job.ts";

const WAIT: Grant = { status: "wait", ms: 250 };

/**
 * Whether a call may set this much aside: now, once others have settled, or not under this budget.
 * `unstoredUsd` has been granted to others, but is not in the database yet.
 */
export async function checkBudget(
  job: LockedJob,
  callId: string,
  usd: number,
  unstoredUsd = 0,
): Promise<Grant> {
  const { budgetUsd } = job.settings;
  if (budgetUsd === undefined) return { status: "granted" };
  if (job.spentUsd + usd > budgetUsd) {
    return {
      status: "blocked",
      reason: `The budget of ${dollars(budgetUsd)} cannot cover the next piece of work: ${dollars(job.spentUsd)} is spent and it may cost ${dollars(usd)}. Resume with a higher budgetUsd.`,
    };
  }
  const promisedUsd = (await setAside(job, callId)) + unstoredUsd;
  return job.spentUsd + promisedUsd + usd > budgetUsd ? WAIT : { status: "granted" };
}

export async function addSpending(job: LockedJob, usd: number): Promise<void> {
  if (usd === 0) return;
  await job.db
    .updateTable("jobs")
    .set((eb) => ({ spent_usd: eb("spent_usd", "+", usd) }))
    .where("id", "=", job.id)
    .execute();
  job.spentUsd += usd;
}

/** Takes from what each call holds of its estimate. */
export async function spendHolds(job: LockedJob, usdByCall: Map<string, number>): Promise<void> {
  if (usdByCall.size === 0) return;
  const spent = [...usdByCall].map(([id, usd]) => ({ id, usd }));
  await sql`
    update calls set held_usd = greatest(0, held_usd - given.usd)
    from ${givenRows({ id: "text", usd: "double precision" }, spent)}
    where calls.id = given.id and held_usd is not null
  `.execute(job.db);
}

/** Open reservations, and what other calls still hold of their estimates. */
async function setAside(job: LockedJob, exceptCallId: string): Promise<number> {
  const { rows } = await sql<{ usd: number }>`
    select
      (select coalesce(sum(usd), 0) from reservations where status = 'open' and job_id = ${job.id}) +
      (select coalesce(sum(held_usd), 0) from calls where status = 'claimed' and job_id = ${job.id} and id != ${exceptCallId})
      as usd
  `.execute(job.db);
  return rows[0]?.usd ?? 0;
}

function dollars(usd: number): string {
  return `$${usd.toFixed(usd < 1 ? 4 : 2)}`;
}
