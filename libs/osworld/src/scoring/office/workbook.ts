import { z } from "zod";
import { Unscorable } from "../metric.ts";
import { File, orIssue, splitLines, withUnixLineEnds } from "../value-schemas.ts";
import { readWorkbook, type Sheet } from "./read-workbook.ts";

export const Workbook = File.transform(orIssue((file) => ({ file, sheets: readWorkbook(file.content) })));
type Workbook = z.infer<typeof Workbook>;

export interface Workbooks {
  result: Workbook;
  expected: Workbook | undefined;
}

/** The result's sheet by number, or `R` or `E` for the workbook, then `I` and a number or `N` and a name. */
export const SheetName = z.union([
  z
    .int()
    .min(0)
    .transform((index) => `RI${index}`),
  z.string().regex(/^[RE](I\d+|N.+)$/),
]);

/** Undefined if the result has no such sheet. */
export function findSheet(books: Workbooks, written: string): Sheet | undefined {
  const { book, name } = locate(books, written);
  return requireIfExpected(written, book.sheets.get(name));
}

/** The lines of the CSV file that the task's `postconfig` exported next to the workbook. */
export function findPrintedSheet(books: Workbooks, written: string): string[] | undefined {
  const { book, name } = locate(books, written);
  const csv = book.file.batch.get(`${book.file.name.replace(/\.\w+$/, "")}-${name}.csv`);
  const lines = csv ? splitLines(withUnixLineEnds(csv)).map((line) => line.trim()) : undefined;
  const printed = lines?.slice(0, lines.findLastIndex((line) => line !== "") + 1);
  return requireIfExpected(written, printed);
}

export function sheetNames(books: Workbooks, side: "R" | "E"): string[] {
  return [...bookOf(books, side).sheets.keys()];
}

function bookOf({ result, expected }: Workbooks, written: string): Workbook {
  const book = written.startsWith("R") ? result : expected;
  if (!book) throw new Unscorable("The evaluator names no expected workbook");
  return book;
}

function locate(books: Workbooks, written: string): { book: Workbook; name: string } {
  const book = bookOf(books, written);
  const rest = written.slice(2);
  return { book, name: written[1] === "N" ? rest : ([...book.sheets.keys()][Number(rest)] ?? "") };
}

function requireIfExpected<Found>(written: string, found: Found | undefined): Found | undefined {
  if (!found && written.startsWith("E"))
    throw new Unscorable(`The expected workbook has no sheet ${written}`);
  return found;
}
