import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { Grant, reserve } from "@mishap/schemas/subjects/coordinator";
import { sum } from "@mishap/stats/sum";
import { anyOf } from "../database/any-of.ts";
import { onClaimedCalls, type WithCall } from "../journal/open-calls.ts";
import type { Operation } from "../store/job-writer.ts";
import type { LockedJob } from "../store/with-job.ts";
import { checkBudget, spendHolds } from "./budget.ts";
import { type ConcurrencyLimit, lockModels, type ModelBusy } from "./model-limits.ts";
import { pauseIfBlocked } from "./pause-if-blocked.ts";

type Request = InputOf<typeof reserve>;
type Decision = Grant | ModelBusy;

export function openReservations(limit: ConcurrencyLimit): Operation<Request, Decision | undefined> {
  return { ...onClaimedCalls<Request, Decision>((job, requests) => open(job, requests, limit)), last: true };
}

async function open(
  job: LockedJob,
  requests: WithCall<Request>[],
  limit: ConcurrencyLimit,
): Promise<Decision[]> {
  const known = await knownIds(job, requests);
  const models = requests.map(({ model }) => model);
  const takeTurn = await lockModels(job.db, models, limit);
  const opened: WithCall<Request>[] = [];

  async function decide(request: WithCall<Request>): Promise<Decision> {
    const { reservationId, model, maxUsd, callId } = request;
    if (known.has(reservationId)) return { status: "granted" };
    if (maxUsd === null && job.settings.budgetUsd !== undefined) {
      return { status: "blocked", reason: `${model} has no price, so the budget cannot be kept` };
    }
    const unstoredUsd = sum(opened.map((each) => each.maxUsd ?? 0));
    const grant = await checkBudget(job, callId, maxUsd ?? 0, unstoredUsd);
    // Calls that waited while keeping their holds could wait for each other for ever.
    if (grant.status === "wait") await spendHolds(job, new Map([[callId, Number.MAX_SAFE_INTEGER]]));
    if (grant.status !== "granted") return grant;
    const turn = takeTurn(model);
    if (turn.status === "granted") opened.push(request);
    return turn;
  }

  const grants: Decision[] = [];
  for (const request of requests) {
    const grant = await decide(request);
    if (grant.status !== "busy") await pauseIfBlocked(job, request.call, grant);
    grants.push(grant);
  }
  if (opened.length > 0) await store(job, opened);
  return grants;
}

async function knownIds(job: LockedJob, requests: Request[]): Promise<Set<string>> {
  const ids = requests.map(({ reservationId }) => reservationId);
  const rows = await job.db.selectFrom("reservations").select("id").where("id", "=", anyOf(ids)).execute();
  return new Set(rows.map(({ id }) => id));
}

async function store(job: LockedJob, requests: WithCall<Request>[]): Promise<void> {
  await job.db
    .insertInto("reservations")
    .values(
      requests.map(({ reservationId, call, claimId, model, role, maxUsd }) => ({
        id: reservationId,
        job_id: job.id,
        call_id: call.id,
        claim_id: claimId,
        episode_id: call.episode_id,
        model,
        role,
        status: "open",
        usd: maxUsd,
      })),
    )
    .execute();
}
