import { Flag } from "@mishap/schemas/tasks/setup-step";
import { z } from "zod";
import { fuzzyRatio, normaliseText } from "../similarity.ts";
import { orIssue } from "../value-schemas.ts";
import type { CellValue, Sheet } from "./read-workbook.ts";

const maxCells = 1_000_000;

/** One rule of `sheet_fuzzy`: how alike two sheets' cells must be. */
export const RangeRule = z.object({
  range: z.array(z.string().transform(orIssue(cellsInRange))),
  type: z.enum(["exact_match", "includes", "included_by", "fuzzy_match"]),
  threshold: z.number().default(85),
  normalization: z.array(z.tuple([z.string(), z.string()])).default([]),
  trim_leadings: z.string().default(""),
  trim_trailings: z.string().default(""),
  ignore_chars: z.string().default(""),
  ignore_case: Flag,
});
type RangeRule = z.infer<typeof RangeRule>;

export function rangesMatch(rule: RangeRule, first: Sheet, second: Sheet): boolean {
  return rule.range.flat().every((cell) => {
    const [a, b] = [tidy(first.get(cell), rule), tidy(second.get(cell), rule)];
    if (rule.type === "fuzzy_match") return fuzzyRatio(a, b) * 100 >= rule.threshold;
    if (rule.type === "exact_match") return a === b;
    return rule.type === "includes" ? a.includes(b) : b.includes(a);
  });
}

function tidy(value: CellValue | undefined, rule: RangeRule): string {
  // As Python writes them. An empty text would be included in every other.
  const written = Number.isInteger(value) ? `${value}.0` : String(value ?? "None");
  const characters = [
    ...rule.normalization.reduce((text, [from, to]) => text.replaceAll(from, () => to), written),
  ];
  const start = characters.findIndex((character) => !rule.trim_leadings.includes(character));
  const end = characters.findLastIndex((character) => !rule.trim_trailings.includes(character)) + 1;
  const kept = start < 0 ? [] : characters.slice(start, end);
  return normaliseText(kept.filter((character) => !rule.ignore_chars.includes(character)).join(""), rule);
}

/** The names of the cells in a range such as `A1:B6`, or `C2`. */
export function cellsInRange(range: string): string[] {
  const [, left, top, right = left, bottom = top] = /^([A-Z]+)(\d+)(?::([A-Z]+)(\d+))?$/.exec(range) ?? [];
  if (!left || !right) throw new Error(`"${range}" is not a range of cells`);
  const [width, height] = [columnNumber(right) - columnNumber(left) + 1, Number(bottom) - Number(top) + 1];
  if (width < 1 || height < 1 || width * height > maxCells)
    throw new Error(`"${range}" is empty or too large`);
  return Array.from(
    { length: width * height },
    (_, at) => columnName(columnNumber(left) + (at % width)) + (Number(top) + Math.floor(at / width)),
  );
}

function columnNumber(name: string): number {
  return [...name].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

function columnName(number: number): string {
  return number === 0
    ? ""
    : columnName(Math.floor((number - 1) / 26)) + String.fromCharCode(65 + ((number - 1) % 26));
}
