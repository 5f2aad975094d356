import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { Grant, reserve } from "@mishap/schemas/subjects/coordinator";
import { anyOf } from "../../store/database/fragments.ts";
import type { Operation } from "../../store/transactions/job-writer.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { onClaimedCalls, type WithCall } from "../journal/open-calls.ts";
import { BudgetCheck } from "./budget-check.ts";
import { type ConcurrencyLimit, lockModels, type ModelBusy } from "./model-limits.ts";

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
  const budget = new BudgetCheck(job);
  const opened: WithCall<Request>[] = [];

  async function decide(request: WithCall<Request>): Promise<Decision> {
    if (known.has(request.reservationId)) return { status: "granted" };
    const grant = await budget.decide(request);
    if (grant.status !== "granted") return grant;
    const turn = takeTurn(request.model);
    if (turn.status === "granted") {
      opened.push(request);
      budget.noteOpened(request);
    }
    return turn;
  }

  const decisions: Decision[] = [];
  for (const request of requests) decisions.push(await decide(request));
  await budget.save();
  if (opened.length > 0) await store(job, opened);
  return decisions;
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
