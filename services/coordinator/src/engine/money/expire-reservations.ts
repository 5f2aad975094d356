import { anyOf, fromNow } from "../../store/database/fragments.ts";
import type { Database } from "../../store/database/tables.ts";
import { forEachJob } from "../../store/jobs/for-each-job.ts";
import { addSpending } from "./budget.ts";

/** A request whose worker vanished may have been billed, so its upper bound counts as spent. */
export async function expireReservations(db: Database, graceMs: number): Promise<void> {
  const orphans = await db
    .selectFrom("reservations")
    .select(["id", "job_id"])
    .where("status", "=", "open")
    .where("created_at", "<", fromNow(-graceMs))
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom("calls")
            .select("calls.id")
            .whereRef("calls.id", "=", "reservations.call_id")
            .whereRef("calls.claim_id", "=", "reservations.claim_id")
            .where("calls.status", "=", "claimed"),
        ),
      ),
    )
    .execute();
  await forEachJob(db, orphans, async (job, own) => {
    const expired = await job.db
      .updateTable("reservations")
      .set({ status: "expired" })
      .where("id", "=", anyOf(own.map(({ id }) => id)))
      .where("status", "=", "open")
      .returning("usd")
      .execute();
    for (const { usd } of expired) await addSpending(job, usd ?? 0);
  });
}
