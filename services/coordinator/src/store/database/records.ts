import type { InsertObject, Kysely, Selectable } from "kysely";
import { anyOf } from "./fragments.ts";
import type { Database, Tables } from "./tables.ts";

/** The tables whose rows each hold one whole value, beside the columns that it is found by. */
type RecordTable = {
  [Name in keyof Tables]: "record" extends keyof Tables[Name] ? Name : never;
}[keyof Tables];
type Row<Name extends keyof Tables> = Selectable<Tables[Name]>;
type Column<Name extends keyof Tables> = keyof Tables[Name] & string;
/** kysely cannot follow a table's name through a type parameter, so the signatures here do the checking. */
type Untyped = Kysely<Record<string, Record<string, unknown>>>;

/** A list matches any of its values. `undefined` matches nothing, so a missing id never widens a search. */
export async function findRecords<Name extends RecordTable>(
  db: Database,
  table: Name,
  where: Partial<Record<Column<Name>, string | readonly string[]>>,
  ...order: Column<Name>[]
): Promise<Row<Name>["record" & keyof Row<Name>][]> {
  let query = (db as unknown as Untyped).selectFrom(table as string).select("record");
  for (const [column, value] of Object.entries<string | readonly string[] | undefined>(where))
    query = query.where(column, "=", typeof value === "string" ? value : anyOf(value ?? []));
  for (const column of order) query = query.orderBy(column);
  return (await query.execute()).map(({ record }) => record as never);
}

/** Adds a row, or replaces the one that has the same key. */
export async function upsert<Name extends keyof Tables>(
  db: Database,
  table: Name,
  key: Column<Name>[],
  row: InsertObject<Tables, Name>,
): Promise<void> {
  const insert = (db as unknown as Untyped).insertInto(table as string).values(row);
  await insert.onConflict((conflict) => conflict.columns(key).doUpdateSet(row)).execute();
}
