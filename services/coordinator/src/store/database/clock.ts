import { type RawBuilder, sql } from "kysely";

// Every deadline is on the database's clock, so that replicas need not agree on the time.
export const now: RawBuilder<Date> = sql`clock_timestamp()`;

export function fromNow(ms: number): RawBuilder<Date> {
  return sql`clock_timestamp() + ${ms}::double precision * interval '1 millisecond'`;
}
