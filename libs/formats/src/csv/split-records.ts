import { parse } from "csv-parse/sync";
import type { Skip } from "../import/importer.ts";

interface Source {
  path: string;
  /** Where the text starts in its file. */
  firstLine: number;
  delimiter: string;
  /** Whether spaces around the cells are only layout. */
  padded: boolean;
  skip: Skip;
}

export interface CellRecord {
  line: number;
  cells: string[];
}

const causes: Record<string, string> = {
  CSV_QUOTE_NOT_CLOSED: "a quote is never closed; is the file cut off?",
  INVALID_OPENING_QUOTE: "a cell that holds a quote must be quoted, with the inner quote doubled",
};

/** After a fault in the quoting, reading starts again on the next line, so that no record is lost unseen. */
export function splitRecords(
  text: string,
  { path, firstLine, delimiter, padded, skip }: Source,
): CellRecord[] {
  const records: CellRecord[] = [];
  const lines = text.split("\n");
  for (let next = 0; next < lines.length; next++) {
    try {
      parse(lines.slice(next).join("\n"), {
        delimiter,
        trim: padded,
        relax_column_count: true,
        on_record(cells: string[]) {
          if (cells.some((cell) => cell.trim())) records.push({ line: firstLine + next, cells });
          next += cells.join("").split("\n").length;
          return null;
        },
      });
      break;
    } catch (error) {
      const cause =
        causes[(error as NodeJS.ErrnoException).code ?? ""] ?? "a quote inside a quoted cell must be doubled";
      skip(path, `${path}:${firstLine + next}: ${cause}`);
    }
  }
  return records;
}
