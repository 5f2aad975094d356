import { type RawBuilder, sql } from "kysely";
import type { Database } from "./tables.ts";

// Every deadline is on the database's clock, so that replicas need not agree on the time.
export const now: RawBuilder<Date> = sql`clock_timestamp()`;

export async function readClock(db: Database): Promise<Date> {
  return (await db.selectNoFrom(now.as("at")).executeTakeFirstOrThrow()).at;
}

export function fromNow(ms: number): RawBuilder<Date> {
  return sql`clock_timestamp() + ${ms}::double precision * interval '1 millisecond'`;
}

/** For `column = anyOf(values)`. Unlike `in`, it takes an empty list, and one beyond the limit on parameters. */
export function anyOf(values: readonly string[]): RawBuilder<string> {
  return sql`any(${values}::text[])`;
}

type SqlType = "text" | "json" | "integer" | "bigint" | "double precision";

/** Rows as a table named `given`, so that one statement can do something different for each. */
export function givenRows<Column extends string>(
  types: Record<Column, SqlType>,
  rows: readonly Record<NoInfer<Column>, string | number | null | undefined>[],
): RawBuilder<unknown> {
  const columns = Object.keys(types) as Column[];
  const arrays = columns.map((name) => sql`${rows.map((row) => row[name])}::${sql.raw(types[name])}[]`);
  return sql`unnest(${sql.join(arrays)}) as given (${sql.join(columns.map((name) => sql.id(name)))})`;
}
