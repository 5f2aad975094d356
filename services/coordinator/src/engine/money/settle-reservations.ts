import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { settle } from "@mishap/schemas/subjects/coordinator";
import { sum } from "@mishap/stats/arithmetic";
import { countRequest } from "../../store/counters.ts";
import type { Database } from "../../store/database/tables.ts";
import { forEachJob } from "../../store/jobs/for-each-job.ts";
import { pauseModel } from "../../store/money/model-loads.ts";
import * as store from "../../store/money/reservations.ts";
import type { Operation } from "../../store/transactions/job-writer.ts";

/** Needs no claim: the money is spent whatever became of the call. Gives the model, unless it was settled before. */
export const settleReservations: Operation<InputOf<typeof settle>, string | undefined> = {
  about: ({ reservationId }) => reservationId,
  async write(job, requests) {
    const byId = new Map(requests.map((request) => [request.reservationId, request]));
    const due = (await store.findReservations(job.db, [...byId.keys()])).flatMap((reservation) => {
      const request = byId.get(reservation.id);
      const isDue = reservation.job_id === job.id && reservation.status !== "settled";
      return request && isDue ? [{ ...request, reservation }] : [];
    });
    if (due.length > 0) await store.markSettled(job, due);

    const counted = due.map(({ reservation: { status, usd } }) => (status === "expired" ? (usd ?? 0) : 0));
    await store.addSpending(job, sum(due.map(({ costUsd }) => costUsd ?? 0)) - sum(counted));
    for (const { reservation, ...settlement } of due) {
      job.afterCommit(() => countRequest(reservation, settlement));
      if (settlement.retryAfterMs) await pauseModel(job.db, reservation.model, settlement.retryAfterMs);
    }
    const models = new Map(due.map(({ reservation }) => [reservation.id, reservation.model]));
    return requests.map(({ reservationId }) => models.get(reservationId));
  },
};

/** A request whose worker vanished may have been billed, so its upper bound counts as spent. */
export async function expireReservations(db: Database, graceMs: number): Promise<void> {
  await forEachJob(db, await store.orphanedReservations(db, graceMs), async (job, orphans) => {
    const ids = orphans.map(({ id }) => id);
    const expired = await store.markExpired(job, ids);
    await store.addSpending(job, sum(expired.map(({ usd }) => usd ?? 0)));
  });
}
