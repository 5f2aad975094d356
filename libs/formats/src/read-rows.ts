import { extname } from "node:path";
import { readDelimited } from "./csv/read-csv.ts";
import { BadFile } from "./files/bad-file.ts";
import { ifReadable, orSkip, type Skip } from "./import/importer.ts";
import { columnName, type Row } from "./import/row.ts";
import { readJsonRows } from "./jsonl/read-json-rows.ts";
import { readParquet } from "./parquet/read-parquet.ts";

export const tableFileName = /\.(jsonl|ndjson|json|csv|tsv|txt|parquet)$/i;

export interface RowOptions {
  /** A column that the table must have. It tells a CSV file's header from the titles above it. */
  keyColumn: string;
  skip: Skip;
}

/**
 * Reads JSON Lines, a JSON list, Parquet, CSV or TSV. Columns are named in snake case, and empty cells are
 * left out, so a table reads the same in each format, except that the cells of CSV are all text.
 * A bad row is skipped; a file that is bad as a whole throws `BadFile`.
 */
export async function readRows(path: string, options: RowOptions): Promise<Row[]> {
  const rows: Row[] = [];
  for (const row of await readAsWritten(path, options)) {
    await orSkip(options.skip, path, () => rows.push(tidied(row)));
  }
  return rows;
}

/** The columns that any row fills; none if the file is not a table with `keyColumn`. */
export async function readColumns(path: string, keyColumn: string): Promise<Set<string>> {
  if (!tableFileName.test(path)) return new Set();
  const rows = (await ifReadable(() => readRows(path, { keyColumn, skip() {} }))) ?? [];
  const columns = new Set(rows.flatMap(({ fields }) => Object.keys(fields)));
  return columns.has(keyColumn) ? columns : new Set();
}

function readAsWritten(path: string, { keyColumn, skip }: RowOptions): Promise<Row[]> {
  const extension = extname(path).toLowerCase();
  if (extension === ".parquet") return readParquet(path);
  return extension.includes("json") ? readJsonRows(path, skip) : readDelimited(path, keyColumn, skip);
}

function tidied({ place, fields }: Row): Row {
  const filled = new Map<string, unknown>();
  for (const [header, value] of Object.entries(fields)) {
    if (value === null || value === undefined || value === "") continue;
    const name = columnName(header);
    if (filled.has(name)) throw new BadFile(`${place}: two columns are named ${name}`);
    filled.set(name, value);
  }
  return { place, fields: Object.fromEntries(filled) };
}
