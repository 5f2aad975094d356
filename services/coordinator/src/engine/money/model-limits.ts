import type { Grant } from "@mishap/schemas/subjects/coordinator";
import { sql } from "kysely";
import { fromNow, now } from "../../store/database/fragments.ts";
import type { Database } from "../../store/database/tables.ts";

/** How many requests may be open at once to a model, across all jobs and replicas. */
export type ConcurrencyLimit = (model: string) => number;

/** The model has as many requests open as it may. */
export interface ModelBusy {
  status: "busy";
}

/** A long pause is waited out in parts, so that a cancelled call notices. */
const LONGEST_WAIT_MS = 5000;

/**
 * For the transaction that opens reservations. The function that it gives says whether a request may go,
 * and counts it as open if so.
 */
export async function lockModels(
  db: Database,
  models: string[],
  limit: ConcurrencyLimit,
): Promise<(model: string) => Grant | ModelBusy> {
  // Every transaction takes the locks in one order.
  const names = sql`unnest(${[...new Set(models)].sort()}::text[]) as name`;
  await sql`select pg_advisory_xact_lock(hashtext(name)) from ${names}`.execute(db);
  const { rows } = await sql<{ name: string; paused_ms: number | null; open: number }>`
    select
      name,
      (select extract(epoch from until - ${now})::double precision * 1000 from model_pauses where model = name) as paused_ms,
      (select count(*) from reservations where status = 'open' and model = name) as open
    from ${names}
  `.execute(db);
  return (model) => {
    const state = rows.find(({ name }) => name === model);
    if (!state) throw new Error(`${model} is not locked`);
    const pausedMs = state.paused_ms ?? 0;
    if (pausedMs > 0) return { status: "wait", ms: Math.min(Math.ceil(pausedMs), LONGEST_WAIT_MS) };
    if (state.open >= limit(model)) return { status: "busy" };
    state.open++;
    return { status: "granted" };
  };
}

export async function pauseModel(db: Database, model: string, ms: number): Promise<void> {
  await db
    .insertInto("model_pauses")
    .values({ model, until: fromNow(ms) })
    .onConflict((conflict) =>
      conflict.column("model").doUpdateSet({ until: sql`greatest(model_pauses.until, excluded.until)` }),
    )
    .execute();
}
