import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { settle } from "@mishap/schemas/subjects/coordinator";
import { sum } from "@mishap/stats/sum";
import { sql } from "kysely";
import { countRequest } from "../../store/counters.ts";
import { anyOf, givenRows } from "../../store/database/fragments.ts";
import type { Operation } from "../../store/transactions/job-writer.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { addSpending } from "./budget.ts";
import { pauseModel } from "./model-limits.ts";

type Request = InputOf<typeof settle>;

/** Needs no claim: the money is spent whatever became of the call. Gives the model, unless it was settled before. */
export const settleReservations: Operation<Request, string | undefined> = {
  about: ({ reservationId }) => reservationId,
  async write(job, requests) {
    const models = await settleAll(job, new Map(requests.map((request) => [request.reservationId, request])));
    return requests.map(({ reservationId }) => models.get(reservationId));
  },
};

async function settleAll(job: LockedJob, requests: Map<string, Request>): Promise<Map<string, string>> {
  const reservations = await job.db
    .selectFrom("reservations")
    .select(["id", "job_id", "model", "role", "status", "usd"])
    .where("id", "=", anyOf([...requests.keys()]))
    .orderBy("model")
    .execute();
  const due = reservations.flatMap((reservation) => {
    const request = requests.get(reservation.id);
    const isDue = reservation.job_id === job.id && reservation.status !== "settled";
    return request && isDue ? [{ ...request, reservation }] : [];
  });
  if (due.length === 0) return new Map();
  await markSettled(job, due);

  const cost = (settled: Request[]): number => sum(settled.map(({ costUsd }) => costUsd ?? 0));
  const counted = due.map(({ reservation: { status, usd } }) => (status === "expired" ? (usd ?? 0) : 0));
  await addSpending(job, cost(due) - sum(counted));
  for (const { reservation, ...settlement } of due) {
    job.afterCommit(() => countRequest(reservation, settlement));
    if (settlement.retryAfterMs) await pauseModel(job.db, reservation.model, settlement.retryAfterMs);
  }
  return new Map(due.map(({ reservation }) => [reservation.id, reservation.model]));
}

async function markSettled(job: LockedJob, requests: Request[]): Promise<void> {
  const rows = requests.map(({ reservationId, costUsd, usage }) => ({
    id: reservationId,
    usd: costUsd,
    usage: usage && JSON.stringify(usage),
  }));
  await sql`
    update reservations set status = 'settled', usd = given.usd, usage = given.usage
    from ${givenRows({ id: "text", usd: "double precision", usage: "json" }, rows)}
    where reservations.id = given.id
  `.execute(job.db);
}
