type Cell = string | number | boolean | null | undefined;
export type Columns<Row> = Record<string, (row: Row) => Cell>;

/**
 * Where a spreadsheet would see a formula begin. One that is set to another separator ignores the quotes
 * around a cell, and starts a new one after each semicolon, tab or line break.
 */
const formulaStart = /(?=[=+\-@＝＋－＠])(?<=(?:^|[;\t\r\n])[\s"\p{Cc}\p{Cf}]*)/gu;

/** RFC 4180, with the byte order mark by which Excel knows UTF-8. A missing value is an empty cell. */
export function csvTable<Row>(columns: Columns<Row>, rows: readonly Row[]): string {
  const cells = rows.map((row) => Object.values(columns).map((read) => csvCell(read(row))));
  return `\ufeff${[Object.keys(columns), ...cells].map((line) => `${line.join(",")}\r\n`).join("")}`;
}

function csvCell(value: Cell): string {
  if (typeof value !== "string") return String(value ?? "");
  return `"${value.replaceAll(formulaStart, "'").replaceAll('"', '""')}"`;
}
