import { extname } from "node:path";
import { readCsv } from "./csv/read-csv.ts";
import { BadFile } from "./files/bad-file.ts";
import { listFolder } from "./files/list-folder.ts";
import { ifReadable, orSkip } from "./import/importer.ts";
import { columnName, type Row, type Table, type TableOptions } from "./import/table.ts";
import { readJsonRows } from "./jsonl/read-json-rows.ts";

export const tableFileName = /\.(jsonl|ndjson|json|csv|tsv|txt|parquet|xlsx)$/i;

export interface TidyTable extends Table {
  /** Those that no row fills too. */
  columns: string[];
}

/**
 * Reads JSON Lines, a JSON list, Parquet, CSV, TSV or a workbook. Columns are named in snake case, and empty
 * cells are left out, so a table reads the same in each format, except that the cells of CSV and of a workbook
 * are all text. A bad row is skipped; a file that is bad as a whole, or lacks `keyColumn`, throws `BadFile`.
 */
export async function readTables(path: string, options: TableOptions): Promise<TidyTable[]> {
  const { keyColumn, skip } = options;
  const tables: TidyTable[] = [];
  for (const { place, rows: written } of await readAsWritten(path, options)) {
    const rows: Row[] = [];
    for (const row of written) await orSkip(skip, path, () => rows.push(tidied(row)));
    const headers = new Set(written.flatMap(({ fields }) => Object.keys(fields)));
    tables.push({ place, rows, columns: [...headers].map(columnName) });
  }
  const rows = tables.flatMap((table) => table.rows);
  if (rows.some(({ fields }) => keyColumn in fields)) return tables;
  throw new BadFile(`${path}: ${rows.length > 0 ? `no row has the column ${keyColumn}` : "has no rows"}`);
}

/** A workbook beside other tables is most often a working copy of them, or a task's data, and is passed over. */
export async function tablesIn(folder: string): Promise<string[]> {
  const files = (await listFolder(folder)).files.filter((file) => tableFileName.test(file));
  return files.every(isWorkbook) ? files : files.filter((file) => !isWorkbook(file));
}

export function isWorkbook(path: string): boolean {
  return /\.xlsx$/i.test(path);
}

export async function isTable(path: string, keyColumn: string, encoding?: string): Promise<boolean> {
  const read = (): Promise<Table[]> => readTables(path, { keyColumn, encoding, skip() {} });
  return tableFileName.test(path) && (await ifReadable(read)) !== undefined;
}

/** The binary formats' libraries are slow to load, and most commands need neither. */
async function readAsWritten(path: string, options: TableOptions): Promise<Table[]> {
  const extension = extname(path).toLowerCase();
  if (isWorkbook(path)) return (await import("./xlsx/read-xlsx.ts")).readXlsx(path, options);
  if (extension === ".parquet")
    return [{ place: path, rows: await (await import("./parquet/read-parquet.ts")).readParquet(path) }];
  const rows = extension.includes("json") ? readJsonRows(path, options.skip) : readCsv(path, options);
  return [{ place: path, rows: await rows }];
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
