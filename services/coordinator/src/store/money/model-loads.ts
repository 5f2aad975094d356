import { sql } from "kysely";
import { fromNow, now } from "../database/fragments.ts";
import type { Database } from "../database/tables.ts";

/** Across all jobs and replicas. */
export interface ModelLoad {
  name: string;
  /** How much longer requests are held back, if it is positive. */
  pausedMs: number | null;
  open: number;
}

/** No other transaction opens a reservation for these models until this one ends. */
export async function lockModels(db: Database, models: string[]): Promise<ModelLoad[]> {
  // Every transaction takes the locks in one order.
  const names = sql`unnest(${[...new Set(models)].sort()}::text[]) as name`;
  await sql`select pg_advisory_xact_lock(hashtext(name)) from ${names}`.execute(db);
  const { rows } = await sql<ModelLoad>`
    select
      name,
      (select extract(epoch from until - ${now})::double precision * 1000 from model_pauses where model = name) as "pausedMs",
      (select count(*) from reservations where status = 'open' and model = name) as open
    from ${names}
  `.execute(db);
  return rows;
}

/** A longer pause stays. */
export async function pauseModel(db: Database, model: string, ms: number): Promise<void> {
  await sql`
    insert into model_pauses (model, until) values (${model}, ${fromNow(ms)})
    on conflict (model) do update set until = greatest(model_pauses.until, excluded.until)
  `.execute(db);
}
