import { Backoff } from "@mishap/runtime/failures/backoff";
import { type Outcome, success } from "@mishap/schemas/common/outcome";
import {
  type Call,
  finishCalls,
  lockOpenCalls,
  overdueCalls,
  requeueCall,
} from "../../store/calls/claims.ts";
import type { Database } from "../../store/database/tables.ts";
import { forEachJob } from "../../store/jobs/for-each-job.ts";
import { setJobStatus } from "../../store/jobs/job-status.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import type { CallHooks, EndedAttempt } from "./call-hooks.ts";

const MAX_ERRORS = 3;
/** Higher, because a crash is rarely the call's own fault; bounded, in case it is. */
const MAX_INTERRUPTIONS = 10;
const QUIET_MS = 30_000;

/** Finishes each call and gives true for it, or returns it to the queue. */
export async function endAttempts(
  job: LockedJob,
  hooks: CallHooks,
  attempts: EndedAttempt[],
): Promise<boolean[]> {
  const outcomes = new Map<Call, Outcome<unknown>>();
  for (const ended of attempts) {
    const outcome = await concludeOrRequeue(job, hooks, ended);
    if (outcome) outcomes.set(ended.call, outcome);
  }
  if (outcomes.size > 0) await finishCalls(job, await hooks.finished(job, outcomes));
  return attempts.map(({ call }) => outcomes.has(call));
}

/** Returns to the queue the calls whose workers had stopped sending heartbeats by then. */
export async function expireClaims(db: Database, hooks: CallHooks, by: Date): Promise<void> {
  const ending = { status: "expired", reason: "The worker stopped answering" } as const;
  await forEachJob(db, await overdueCalls(db, by), async (job, overdue) => {
    const ids = overdue.map(({ id }) => id);
    // A heartbeat may have come since.
    const attempts = [...(await lockOpenCalls(job, ids)).values()]
      .filter(({ status, claimed_until }) => status === "claimed" && claimed_until && claimed_until < by)
      .map((call) => ({ call, ending }));
    await endAttempts(job, hooks, attempts);
  });
}

async function concludeOrRequeue(
  job: LockedJob,
  hooks: CallHooks,
  ended: EndedAttempt,
): Promise<Outcome<unknown> | undefined> {
  const { call, ending } = ended;
  if (ending.status === "succeeded") return success(ending.output);
  const errors = call.errors + Number(ending.status === "errored");
  if (ending.status === "failed" || errors >= MAX_ERRORS) return hooks.giveUp(ended, ending.reason);
  const wasInterrupted = ending.status === "interrupted" || ending.status === "expired";
  const interruptions = call.interruptions + Number(wasInterrupted);
  const inARow = interruptions % MAX_INTERRUPTIONS;
  const patienceMs = ending.status === "interrupted" ? ending.patienceMs : undefined;
  let pauseReason = ending.status === "blocked" ? ending.reason : undefined;
  if (wasInterrupted && inARow === 0) {
    const reason = `Interrupted ${interruptions} times; the last time: ${ending.reason}`;
    if (patienceMs === undefined || (await hooks.failsAlone(job, ended, interruptions > MAX_INTERRUPTIONS)))
      return hooks.giveUp(ended, reason);
    pauseReason = `${reason}. Resume the job once the outage is over.`;
  }

  // A silent worker may only be slow: it keeps its claim until another takes the call.
  const claim_id = ending.status === "expired" ? call.claim_id : null;
  const pauseMs = patienceMs && inARow > 0 ? pauseAfterMs(inARow, patienceMs) : undefined;
  await requeueCall(job, { ...call, claim_id, errors, interruptions }, pauseMs);
  if (!claim_id) await hooks.dropped(job, ended, ending.reason);
  if (pauseMs !== undefined) announceWait(job, ending.reason);
  if (pauseReason !== undefined && job.status === "running") await setJobStatus(job, "paused", pauseReason);
  return undefined;
}

/** The pause after this many tries in a row. The first nine add up to about the patience. */
function pauseAfterMs(tries: number, patienceMs: number): number {
  const backoff = new Backoff({ firstMs: patienceMs / 256, longestMs: patienceMs / 3 });
  return Array.from({ length: tries }, () => backoff.nextMs()).at(-1) ?? 0;
}

/** Jobs whose watchers have just been told of an outage. Every call of theirs meets the same one. */
const justTold = new Set<string>();

export function announceWait(job: LockedJob, reason: string): void {
  if (job.status !== "running" || justTold.has(job.id)) return;
  job.events.push({ type: "waiting", reason });
  justTold.add(job.id);
  setTimeout(() => justTold.delete(job.id), QUIET_MS).unref();
}
