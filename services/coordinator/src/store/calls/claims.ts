import type { Outcome } from "@mishap/schemas/common/outcome";
import { type Selectable, sql } from "kysely";
import { anyOf, fromNow, givenRows } from "../database/fragments.ts";
import type { Database, Tables } from "../database/tables.ts";
import type { LockedJob } from "../transactions/with-job.ts";
import { republishIn } from "./tickets.ts";

const columns = ["id", "job_id", "name", "subject", "status", "claim_id", "interruptions", "errors"] as const;

export interface Call extends Pick<Selectable<Tables["calls"]>, (typeof columns)[number]> {
  /** What its cost is booked to, besides its job. */
  account: string | null;
  claimed_until: Date | null;
}

export interface Claim {
  callId: string;
  claimId: string;
}

export interface Claimed {
  input: unknown;
  /** Other calls of the subject wait for room in its window. */
  backlog: boolean;
}

/** Those of the job's calls that are not finished, by id. */
export async function lockOpenCalls(job: LockedJob, ids: string[]): Promise<Map<string, Call>> {
  // By id alone: with stale statistics, a condition on the job could be met by reading all of its calls.
  const calls = await job.db
    .selectFrom("calls")
    .select([...columns, "claimed_until", "episode_id as account"])
    .where("id", "=", anyOf(ids))
    .forUpdate()
    .execute();
  const open = calls.filter((call) => call.job_id === job.id && call.status !== "done");
  return new Map(open.map((call) => [call.id, call]));
}

export async function markClaimed(
  job: LockedJob,
  claims: (Claim & Pick<Call, "account">)[],
  leaseMs: number,
): Promise<Map<string, Claimed>> {
  const { rows } = await sql<Claimed & { id: string }>`
    update calls set
      status = 'claimed', claim_id = "claimId", claimed_until = ${fromNow(leaseMs)}, episode_id = account
    from ${givenRows({ callId: "text", claimId: "text", account: "text" }, claims)} where id = "callId"
    returning id, input, (
      select seq from calls other
      where job_id = ${job.id} and subject = calls.subject and status = 'pending' and published_at is null
      order by seq limit 1
    ) is not null as backlog
  `.execute(job.db);
  return new Map(rows.map(({ id, ...claimed }) => [id, claimed]));
}

/** Says of each claim whether it was extended. It never waits for the job's row. */
export async function extendClaims(
  db: Database,
  claims: Claim[],
  leaseMs: number,
  whenLocked: "skip" | "wait",
): Promise<boolean[]> {
  const { rows } = await sql<{ id: string; claim_id: string }>`
    update calls set status = 'claimed', claimed_until = ${fromNow(leaseMs)}
    where id = any(array(
      select id from calls join ${givenRows({ callId: "text", claimId: "text" }, claims)}
        on id = "callId" and claim_id = "claimId"
      where status != 'done' for update of calls ${sql.raw(whenLocked === "skip" ? "skip locked" : "")}
    ))
    returning id, claim_id
  `.execute(db);
  const holders = new Map(rows.map(({ id, claim_id }) => [id, claim_id]));
  return claims.map(({ callId, claimId }) => holders.get(callId) === claimId);
}

/** With a pause, the call gets its next ticket only after that. */
export async function requeueCall(job: LockedJob, call: Call, pauseMs: number | undefined): Promise<void> {
  const { id, claim_id, errors, interruptions } = call;
  const published_at = pauseMs === undefined ? null : republishIn(pauseMs);
  await job.db
    .updateTable("calls")
    .set({ status: "pending", claim_id, published_at, position: null, errors, interruptions })
    .where("id", "=", id)
    .execute();
}

export async function finishCalls(job: LockedJob, outcomes: Map<Call, Outcome<unknown>>): Promise<void> {
  const rows = [...outcomes].map(([{ id }, outcome]) => ({ id, outcome: JSON.stringify(outcome) }));
  await sql`
    update calls set status = 'done', outcome = given.outcome, input = null
    from ${givenRows({ id: "text", outcome: "json" }, rows)} where calls.id = given.id
  `.execute(job.db);
}

/** The calls whose claims had run out by then. */
export function overdueCalls(db: Database, by: Date): Promise<Pick<Call, "id" | "job_id">[]> {
  const claimed = db.selectFrom("calls").select(["id", "job_id"]).where("status", "=", "claimed");
  return claimed.where("claimed_until", "<", by).execute();
}

export async function hasClaimedCalls(db: Database, jobId: string): Promise<boolean> {
  const claimed = db
    .selectFrom("calls")
    .select("id")
    .where("job_id", "=", jobId)
    .where("status", "=", "claimed");
  return (await claimed.limit(1).executeTakeFirst()) !== undefined;
}
