import type { Grant } from "@mishap/schemas/subjects/coordinator";
import { lockModels, type ModelLoad } from "../../store/money/model-loads.ts";
import { addReservations, findReservations, type NewReservation } from "../../store/money/reservations.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import type { ConcurrencyLimit } from "./model-limits.ts";

/** A long pause is waited out in parts, so that a cancelled call notices. */
const LONGEST_WAIT_MS = 5000;

/** `busy`: the model has as many requests open as it may. */
export type Decision = Grant | { status: "busy" };

/** Holds the requests of one transaction to the job's budget. */
export interface Purse {
  /** A request that is `blocked` has ended its call's attempt. */
  decide(request: NewReservation): Promise<Grant>;
  noteOpened(request: NewReservation): void;
  /** Comes before the transaction ends. */
  save(): Promise<void>;
}

/** Sets aside the most that each request can cost, if the budget and the model have room for it. */
export async function openReservations(
  job: LockedJob,
  requests: NewReservation[],
  purse: Purse,
  limit: ConcurrencyLimit,
): Promise<Decision[]> {
  const ids = requests.map(({ reservationId }) => reservationId);
  const known = new Set((await findReservations(job.db, ids)).map(({ id }) => id));
  const models = requests.map(({ model }) => model);
  const loads = await lockModels(job.db, models);
  const opened: NewReservation[] = [];

  async function decide(request: NewReservation): Promise<Decision> {
    if (known.has(request.reservationId)) return { status: "granted" };
    const grant = await purse.decide(request);
    if (grant.status !== "granted") return grant;
    const load = loads.find(({ name }) => name === request.model) as ModelLoad;
    const pausedMs = load.pausedMs ?? 0;
    if (pausedMs > 0) return { status: "wait", ms: Math.min(Math.ceil(pausedMs), LONGEST_WAIT_MS) };
    if (load.open >= limit(request.model)) return { status: "busy" };
    load.open++;
    opened.push(request);
    purse.noteOpened(request);
    return grant;
  }

  const decisions: Decision[] = [];
  for (const request of requests) decisions.push(await decide(request));
  await purse.save();
  if (opened.length > 0) await addReservations(job, opened);
  return decisions;
}
