import { parse } from "csv-parse/sync";
import { BadFile } from "../files/bad-file.ts";
import { readTextFile } from "../files/read-text-file.ts";
import type { Skip } from "../import/importer.ts";
import {
  type Cells,
  columnName,
  MOST_TITLE_LINES,
  type Row,
  rowsUnder,
  type TableOptions,
} from "../import/table.ts";

interface Layout {
  headerLine: number;
  delimiter: string;
  /** Whether spaces around the cells are only layout. */
  trim: boolean;
}

const delimiters = [",", "\t", ";", "|"];
const remedy =
  "name its encoding, as in --encoding windows-1252 for Excel's CSV in Western Europe and the Americas, or save it as UTF-8";
const causes: Record<string, string> = {
  CSV_QUOTE_NOT_CLOSED: "a quote is never closed; is the file cut off?",
  INVALID_OPENING_QUOTE: "a cell that holds a quote must be quoted, with the inner quote doubled",
};

/** CSV and its relatives. The header is the first line that names `keyColumn`; it also shows the delimiter. */
export async function readCsv(path: string, { keyColumn, encoding, skip }: TableOptions): Promise<Row[]> {
  const text = await readTextFile(path, { encoding, remedy });
  const layout = findLayout(text, keyColumn);
  if (!layout) throw new BadFile(`${path}: no header row names the column ${keyColumn}`);
  const [header, ...lines] = splitCells(text, layout, path, skip);
  if (!header) return [];
  const width = header.cells.findLastIndex(columnName) + 1;
  const whole = lines.filter(({ place, cells }) => {
    // With a cell too few or too many, any value may lie under the wrong name.
    if (cells.length >= width && !cells.slice(width).some((cell) => cell.trim())) return true;
    skip(path, `${place}: expected ${width} cells, as in the header, but found ${cells.length}`);
    return false;
  });
  return rowsUnder(header, whole);
}

function findLayout(text: string, keyColumn: string): Layout | undefined {
  for (const [index, line] of text.split("\n", MOST_TITLE_LINES).entries()) {
    for (const delimiter of delimiters) {
      const cells = line.split(delimiter);
      if (!cells.some((cell) => columnName(cell.replaceAll('"', "")) === keyColumn)) continue;
      return { headerLine: index + 1, delimiter, trim: cells.some((cell) => /^"? | "?$/.test(cell)) };
    }
  }
  return undefined;
}

/**
 * After a fault in the quoting, the parser starts again on the next line. Left to recover by itself, it would
 * take the rows after an open quote for one cell, and lose them unseen.
 */
function splitCells(text: string, { headerLine, ...dialect }: Layout, path: string, skip: Skip): Cells[] {
  const found: Cells[] = [];
  let unread = Buffer.from(text);
  let line = 1;
  const passLines = (count: number): void => {
    for (const end = line + count; line < end; line++)
      unread = unread.subarray(unread.indexOf("\n") + 1 || unread.length);
  };
  const take = (cells: string[]): null => {
    if (cells.some((cell) => cell.trim())) found.push({ place: `${path}:${line}`, cells });
    passLines(cells.join("").split("\n").length);
    return null;
  };
  for (passLines(headerLine - 1); unread.length > 0; passLines(1)) {
    try {
      parse(unread, { ...dialect, relax_column_count: true, on_record: take });
      break;
    } catch (error) {
      const cause = causes[(error as NodeJS.ErrnoException).code ?? ""];
      skip(path, `${path}:${line}: ${cause ?? "a quote inside a quoted cell must be doubled"}`);
    }
  }
  return found;
}
