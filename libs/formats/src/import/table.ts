import { BadFile } from "../files/bad-file.ts";
import type { Skip } from "./importer.ts";

export interface Row {
  /** Such as `train.csv:12`, for messages. */
  place: string;
  fields: Record<string, unknown>;
}

export interface Table {
  /** The file, and the sheet if it has sheets. */
  place: string;
  rows: Row[];
}

export interface TableOptions {
  /** A column that the table must have. It tells the header from the titles above it. */
  keyColumn: string;
  /** Of a CSV or TSV file. */
  encoding?: string;
  skip: Skip;
}

/** A line of a CSV file or of a sheet. */
export interface Cells {
  place: string;
  cells: string[];
}

/** The header must be among a table's first lines. */
export const MOST_TITLE_LINES = 50;

/** "Task ID", "task-id" and "taskId" all give `task_id`. */
export function columnName(header: string): string {
  return header
    .replaceAll(/\p{Cf}/gu, "")
    .trim()
    .replaceAll(/(?<=[a-z])(?=[A-Z])|[\s-]+/g, "_")
    .toLowerCase();
}

/** Passes over blank lines, a repeated header, and columns with no name, such as pandas' index. */
export function rowsUnder(header: Cells, lines: Cells[]): Row[] {
  const columns = header.cells.map(columnName);
  const repeated = columns.find((name, index) => name && columns.indexOf(name) < index);
  if (repeated) throw new BadFile(`${header.place}: two columns are named ${repeated}`);
  const isHeader = (cells: string[]): boolean =>
    columns.every((name, index) => columnName(cells[index] ?? "") === name);
  return lines
    .filter(({ cells }) => cells.some((cell) => cell.trim()) && !isHeader(cells))
    .map(({ place, cells }) => ({
      place,
      fields: Object.fromEntries(columns.flatMap((name, index) => (name ? [[name, cells[index]]] : []))),
    }));
}
