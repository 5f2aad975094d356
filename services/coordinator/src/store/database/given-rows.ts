import { type RawBuilder, sql } from "kysely";

type SqlType = "text" | "json" | "integer" | "bigint" | "double precision";

/** Rows as a table named `given`, so that one statement can do something different for each. */
export function givenRows<Column extends string>(
  types: Record<Column, SqlType>,
  rows: readonly Record<NoInfer<Column>, string | number | null | undefined>[],
): RawBuilder<unknown> {
  const columns = Object.keys(types) as Column[];
  const arrays = columns.map((name) => sql`${rows.map((row) => row[name])}::${sql.raw(types[name])}[]`);
  return sql`unnest(${sql.join(arrays)}) as given (${sql.raw(columns.join(", "))})`;
}
