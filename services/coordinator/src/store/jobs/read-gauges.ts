import { Gauge, Registry } from "prom-client";
import { now } from "../database/fragments.ts";
import type { Database } from "../database/tables.ts";

/** The whole deployment's state, so every replica reports the same. */
export async function readGauges(db: Database): Promise<Registry> {
  const count = db.fn.countAll<number>().as("count");
  const [calls, jobs, places, playing] = await Promise.all([
    db
      .selectFrom("calls")
      .select(["subject", "status", count])
      .where("status", "in", ["pending", "claimed"])
      .groupBy(["subject", "status"])
      .execute(),
    db.selectFrom("jobs").select(["status", count]).where("ended_at", "is", null).groupBy("status").execute(),
    db
      .selectFrom("desktop_places")
      .select(["provider", count])
      .where("held_until", ">", now)
      .groupBy("provider")
      .execute(),
    db.selectFrom("episodes").select(count).where("stop", "is", null).execute(),
  ]);

  const registry = new Registry();
  function report(name: string, help: string, labelNames: string[], rows: { count: number }[]): void {
    const gauge = new Gauge({ name, help, labelNames, registers: [registry] });
    for (const { count, ...labels } of rows) gauge.set(labels, count);
  }
  report(
    "mishap_calls",
    "Calls that wait for a worker (pending), or are with one (claimed)",
    ["subject", "status"],
    calls,
  );
  report("mishap_jobs", "Jobs that have not ended", ["status"], jobs);
  report("mishap_desktops", "Virtual machines that are booting, warm or leased", ["provider"], places);
  report("mishap_episodes_playing", "Episodes that have a desktop, or wait for one", [], playing);
  return registry;
}
