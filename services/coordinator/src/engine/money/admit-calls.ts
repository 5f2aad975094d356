import { play } from "@mishap/schemas/subjects/agent-runner";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import type * as subjects from "@mishap/schemas/subjects/coordinator";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { endAttempts } from "../journal/end-attempts.ts";
import { type Call, onClaimedCalls } from "../journal/open-calls.ts";
import { admit, type Line, readLine } from "./admissions.ts";
import { Ledger, type Ruling } from "./ledger.ts";

type Request = InputOf<typeof subjects.admit>;
type Grant = subjects.Grant;

const GRANTED: Grant = { status: "granted" };
const WAIT: Grant = { status: "wait", ms: 250 };
const PAUSED = { status: "blocked", reason: "The job was paused before this could begin" } as const;

/**
 * Tells a call whether to wait for a desktop, and sets nothing aside. Only as many do as the budget has room for,
 * since a desktop that is leased in vain is destroyed.
 */
export const giveTurns = onClaimedCalls<Request, Grant>(async (job, requests) => {
  const queue = await readQueue(job);
  const grants: Grant[] = [];
  for (const { call } of requests) grants.push(await answer(job, call, rule(queue, call, "in line")));
  return grants;
});

/** Lets a call that has its desktop begin. From here to its verdict, an episode comes before all newer work. */
export const admitCalls = onClaimedCalls<Request, Grant>(async (job, requests) => {
  const grants: Grant[] = [];
  for (const { call } of requests) {
    const ruling = rule(await readQueue(job), call, "on a desktop");
    const grant = await answer(job, call, ruling);
    if (ruling && call.episode_id && grant.status === "granted")
      await admit(job, [{ episodeId: call.episode_id, agentRequestUsd: 0, judgeRequestUsd: 0 }]);
    grants.push(grant);
  }
  return grants;
});

interface Queue extends Line {
  ledger: Ledger;
}

async function readQueue(job: LockedJob): Promise<Queue | undefined> {
  const ledger = await Ledger.read(job);
  return ledger && { ledger, ...(await readLine(job)) };
}

/** There is no ruling where the job has no budget, or the call is no episode, or it is admitted already. */
function rule(queue: Queue | undefined, call: Call, where: "in line" | "on a desktop"): Ruling | undefined {
  if (!queue) return undefined;
  const { ledger, applicants, owedVerdicts } = queue;
  const place = applicants.findIndex(({ episodeId }) => episodeId === call.episode_id);
  const applicant = applicants[place];
  return (
    applicant &&
    ledger.mayPlay(applicant, where === "in line" ? applicants.slice(0, place) : [], owedVerdicts)
  );
}

async function answer(job: LockedJob, call: Call, ruling: Ruling = { status: "granted" }): Promise<Grant> {
  if (job.status === "paused") return turnAway(job, call, PAUSED);
  if (ruling.status !== "shortfall") return ruling.status === "granted" ? GRANTED : WAIT;
  // A verdict may still be on its way to becoming a finding.
  if (await hasOtherCalls(job)) return WAIT;
  return turnAway(job, call, { status: "blocked", reason: ruling.reason });
}

/** The job pauses here and now. Left to the worker's report, that could undo a `resume` made meanwhile. */
async function turnAway(job: LockedJob, call: Call, grant: Grant & { status: "blocked" }): Promise<Grant> {
  await endAttempts(job, [{ call, ending: grant }]);
  return grant;
}

async function hasOtherCalls(job: LockedJob): Promise<boolean> {
  const call = await job.db
    .selectFrom("calls")
    .select("id")
    .where("job_id", "=", job.id)
    .where("status", "!=", "done")
    .where("subject", "!=", play.subject)
    .limit(1)
    .executeTakeFirst();
  return call !== undefined;
}
