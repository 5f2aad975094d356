import { fromNow } from "../database/clock.ts";
import type { Database } from "../database/tables.ts";
import { withJob } from "../store/with-job.ts";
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
  for (const orphan of orphans) {
    await withJob(db, orphan.job_id, async (job) => {
      const expired = await job.db
        .updateTable("reservations")
        .set({ status: "expired" })
        .where("id", "=", orphan.id)
        .where("status", "=", "open")
        .returning("usd")
        .executeTakeFirst();
      await addSpending(job, expired?.usd ?? 0);
    });
  }
}
