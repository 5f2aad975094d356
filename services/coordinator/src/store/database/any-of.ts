import { type RawBuilder, sql } from "kysely";

/** For `column = anyOf(values)`. Unlike `in`, it takes an empty list, and one beyond the limit on parameters. */
export function anyOf(values: readonly string[]): RawBuilder<string> {
  return sql`any(${values}::text[])`;
}
