import { isDeepStrictEqual } from "node:util";
import { Flag } from "@mishap/schemas/tasks/setup-step";
import { z } from "zod";
import { metric, Unsupported } from "../metric.ts";
import { RangeRule, rangesMatch } from "../office/range-rule.ts";
import type { CellValue, Sheet } from "../office/read-workbook.ts";
import {
  findPrintedSheet,
  findSheet,
  SheetName,
  sheetNames,
  Workbook,
  type Workbooks,
} from "../office/workbook.ts";
import { normaliseText } from "../similarity.ts";
import { ValueRule } from "../value-rule.ts";
import { Fields } from "../value-schemas.ts";

const TwoSheets = z.object({ sheet_idx0: SheetName, sheet_idx1: SheetName });
const Rule = z.discriminatedUnion("type", [
  z.object({ type: z.literal("sheet_name") }),
  TwoSheets.extend({ type: z.literal("sheet_data"), precision: z.int().min(0).max(20).default(4) }),
  TwoSheets.extend({ type: z.literal("sheet_print"), ignore_case: Flag }),
  TwoSheets.extend({ type: z.literal("sheet_fuzzy"), rules: z.array(RangeRule) }),
  z.object({
    type: z.literal("check_cell"),
    sheet_idx: SheetName,
    coordinate: z.string(),
    props: z.object({ value: ValueRule }),
  }),
]);
const SupportedRule = z
  .looseObject({ type: z.string(), props: Fields.optional() })
  .transform(requireSupport)
  .pipe(Rule);

export const compareTable = metric(
  {
    result: Workbook,
    expected: Workbook.optional(),
    options: z.object({ rules: z.array(SupportedRule).min(1) }),
  },
  (result, expected, { rules }) => rules.every((rule) => holds(rule, { result, expected })),
);

function requireSupport(rule: { type: string; props?: object }): unknown {
  const known = Rule.options.some(({ shape }) => shape.type.value === rule.type);
  const unsupported = known ? Object.keys(rule.props ?? {}).find((name) => name !== "value") : rule.type;
  if (unsupported) throw new Unsupported(`The check "${unsupported}" of compare_table is not supported`);
  return rule;
}

function holds(rule: z.infer<typeof Rule>, books: Workbooks): boolean {
  if (rule.type === "sheet_name") return isDeepStrictEqual(sheetNames(books, "R"), sheetNames(books, "E"));
  if (rule.type === "check_cell") {
    const sheet = findSheet(books, rule.sheet_idx);
    return sheet !== undefined && rule.props.value(sheet.get(rule.coordinate) ?? null);
  }
  const names = [rule.sheet_idx0, rule.sheet_idx1];
  if (rule.type === "sheet_print") {
    const [a, b] = names.map((name) =>
      findPrintedSheet(books, name)?.map((line) => normaliseText(line, rule)),
    );
    return a !== undefined && isDeepStrictEqual(a, b);
  }
  const [a, b] = names.map((name) => findSheet(books, name));
  if (!a || !b) return false;
  if (rule.type === "sheet_fuzzy") return rule.rules.every((ranges) => rangesMatch(ranges, a, b));
  return isDeepStrictEqual(rounded(a, rule.precision), rounded(b, rule.precision));
}

/** A number that was typed as text counts as that number. */
function rounded(sheet: Sheet, precision: number): Sheet {
  const round = (value: CellValue): CellValue => {
    const isNumber = typeof value === "number" || /^-?\d+(\.\d+)?$/.test(String(value));
    return isNumber ? Number(Number(value).toFixed(precision)) + 0 : value;
  };
  return new Map([...sheet].map(([cell, value]) => [cell, round(value)]));
}
