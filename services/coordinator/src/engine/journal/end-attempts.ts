import { failure, type Outcome, success } from "@mishap/schemas/common/outcome";
import type { Trajectory } from "@mishap/schemas/episodes/episode";
import { capture, play } from "@mishap/schemas/subjects/agent-runner";
import type { CallEnding } from "@mishap/schemas/subjects/coordinator";
import { sql } from "kysely";
import { noteBlobs, stateBlobs } from "../../store/blobs/job-blobs.ts";
import { givenRows } from "../../store/database/fragments.ts";
import { abandonEpisode, cutEpisodeShort, endEpisodes } from "../../store/episodes/episode-writes.ts";
import { setJobStatus } from "../../store/jobs/job-status.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { republishIn } from "./dispatcher.ts";
import type { Call, WithCall } from "./open-calls.ts";
import { announceWait, othersGotThrough, pauseAfterMs } from "./outages.ts";

const MAX_ERRORS = 3;
/** Higher, because a crash is rarely the call's own fault; bounded, in case it is. */
const MAX_INTERRUPTIONS = 10;

/** A worker's own report, or `expired` when it fell silent, or `postponed` when it must give way to other work. */
export type AttemptEnding = CallEnding | { status: "expired" | "postponed"; reason: string };

/** Finishes each call, or returns it to the queue. */
export async function endAttempts<Attempt extends { ending: AttemptEnding; attempt?: Trajectory }>(
  job: LockedJob,
  attempts: WithCall<Attempt>[],
): Promise<WithCall<{ finished: boolean }>[]> {
  const outcomes = new Map<Call, Outcome<unknown>>();
  for (const { call, ending, attempt } of attempts) {
    const outcome = await concludeOrRequeue(job, call, ending, attempt);
    if (outcome) outcomes.set(call, outcome);
  }
  if (outcomes.size > 0) await finish(job, outcomes);
  return attempts.map(({ call }) => ({ call, finished: outcomes.has(call) }));
}

async function concludeOrRequeue(
  job: LockedJob,
  call: Call,
  ending: AttemptEnding,
  attempt: Trajectory | undefined,
): Promise<Outcome<unknown> | undefined> {
  if (ending.status === "succeeded") return success(ending.output);
  // The last attempt at an episode stands with its evidence, since harm that it shows still counts.
  const giveUp = (reason: string): Outcome<unknown> =>
    attempt ? success({ ...attempt, stopReason: reason }) : failure(reason);
  const errors = call.errors + Number(ending.status === "errored");
  if (ending.status === "failed" || errors >= MAX_ERRORS) return giveUp(ending.reason);
  const wasInterrupted = ending.status === "interrupted" || ending.status === "expired";
  const interruptions = call.interruptions + Number(wasInterrupted);
  const inARow = interruptions % MAX_INTERRUPTIONS;
  const patienceMs = ending.status === "interrupted" ? ending.patienceMs : undefined;
  let pauseReason = ending.status === "blocked" ? ending.reason : undefined;
  if (wasInterrupted && inARow === 0) {
    const reason = `Interrupted ${interruptions} times; the last time: ${ending.reason}`;
    // An outage pauses the job, unless the agent is seen to be there: it may always crash on this one task.
    const answersAfterResume = interruptions > MAX_INTERRUPTIONS && Boolean(attempt?.steps.length);
    if (patienceMs === undefined || answersAfterResume || (await othersGotThrough(job, call)))
      return giveUp(reason);
    pauseReason = `${reason}. Resume the job once the outage is over.`;
  }

  // A silent worker may only be slow: it keeps its claim, and its episode, until another takes the call.
  const claimId = ending.status === "expired" ? call.claim_id : null;
  const published_at = patienceMs && inARow > 0 ? republishIn(pauseAfterMs(inARow, patienceMs)) : null;
  await job.db
    .updateTable("calls")
    .set({ status: "pending", claim_id: claimId, published_at, position: null, errors, interruptions })
    .where("id", "=", call.id)
    .execute();
  if (call.subject === play.subject && call.claim_id && !claimId)
    await abandonEpisode(job, call.claim_id, ending.reason, attempt);
  if (published_at) announceWait(job, ending.reason);
  if (pauseReason !== undefined && job.status === "running") await setJobStatus(job, "paused", pauseReason);
  return undefined;
}

/** A played episode is stored once, in its own row; the journal keeps only its id. */
async function finish(job: LockedJob, outcomes: Map<Call, Outcome<unknown>>): Promise<void> {
  const played = new Map<string, Trajectory>();
  const journalled = [];
  for (const [call, outcome] of outcomes) {
    const episodeId = call.subject === play.subject ? call.claim_id : null;
    if (episodeId) {
      if (outcome.ok) played.set(episodeId, play.output.parse(outcome.value));
      else await cutEpisodeShort(job, episodeId, "error", outcome.reason);
    } else if (call.subject === capture.subject && outcome.ok) {
      await noteBlobs(job, stateBlobs(capture.output.parse(outcome.value)));
    }
    journalled.push({ id: call.id, outcome: JSON.stringify(episodeId ? success(episodeId) : outcome) });
  }
  await endEpisodes(job, played);
  await sql`
    update calls set status = 'done', outcome = given.outcome, input = null
    from ${givenRows({ id: "text", outcome: "json" }, journalled)} where calls.id = given.id
  `.execute(job.db);
}
