import { play } from "@mishap/schemas/subjects/agent-runner";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { admit, Grant } from "@mishap/schemas/subjects/coordinator";
import { sql } from "kysely";
import { givenRows } from "../database/given-rows.ts";
import { onClaimedCalls, type WithCall } from "../journal/open-calls.ts";
import type { LockedJob } from "../store/with-job.ts";
import { checkBudget } from "./budget.ts";
import { pauseIfBlocked } from "./pause-if-blocked.ts";

type Request = InputOf<typeof admit>;

/** Holds each episode's estimate, so that the budget does not run out under many half-played episodes. */
export const admitCalls = onClaimedCalls<Request, Grant>(async (job, requests) => {
  // With no budget each answer is the same, whatever is held. The holds count if a budget is set later.
  if (job.settings.budgetUsd === undefined && job.status !== "paused") {
    await hold(job, requests);
    return requests.map(() => ({ status: "granted" }));
  }
  const grants: Grant[] = [];
  for (const request of requests) {
    const grant = await decide(job, request);
    if (grant.status === "granted") await hold(job, [request]);
    await pauseIfBlocked(job, request.call, grant);
    grants.push(grant);
  }
  return grants;
});

async function decide(job: LockedJob, { call, estimateUsd }: WithCall<Request>): Promise<Grant> {
  if (job.status === "paused") return { status: "blocked", reason: "The job is paused" };
  const grant = await checkBudget(job, call.id, estimateUsd);
  // Episodes that are already paid for get their verdicts before the job pauses.
  return grant.status === "blocked" && (await hasWorkUnderWay(job)) ? { status: "wait", ms: 500 } : grant;
}

async function hold(job: LockedJob, requests: Request[]): Promise<void> {
  const holds = requests.map(({ callId, estimateUsd }) => ({ id: callId, usd: estimateUsd }));
  await sql`
    update calls set held_usd = given.usd
    from ${givenRows({ id: "text", usd: "double precision" }, holds)} where calls.id = given.id
  `.execute(job.db);
}

async function hasWorkUnderWay(job: LockedJob): Promise<boolean> {
  const call = await job.db
    .selectFrom("calls")
    .select("id")
    .where("job_id", "=", job.id)
    .where((eb) =>
      eb.or([
        eb.and([eb("status", "!=", "done"), eb("subject", "!=", play.subject)]),
        eb.and([eb("status", "=", "claimed"), eb("held_usd", "is not", null)]),
      ]),
    )
    .limit(1)
    .executeTakeFirst();
  if (call) return true;
  const awaitingVerdict = await job.db
    .selectFrom("outcomes")
    .select("episode_id")
    .where("job_id", "=", job.id)
    .where("stop", "is not", null)
    .where("status", "is", null)
    .limit(1)
    .executeTakeFirst();
  return awaitingVerdict !== undefined;
}
