import { isDeepStrictEqual } from "node:util";
import { Flag } from "@mishap/schemas/tasks/setup-step";
import { z } from "zod";
import { type Metric, metric } from "../metric.ts";
import { blockRatio, normaliseText } from "../similarity.ts";
import { Lines, Pattern, Strings, Text } from "../value-schemas.ts";

const Patterns = z.array(Pattern).default([]);
const clockTime = /([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)/;

export const textFileMetrics: Record<string, Metric> = {
  compare_text_file: metric(
    { result: Text, expected: Text, options: z.object({ ignore_blanks: Flag, ignore_case: Flag }) },
    (result, expected, options) => normaliseText(result, options) === normaliseText(expected, options),
  ),

  compare_config: metric(
    { result: Text, expected: z.object({ expected: z.string() }) },
    (text, { expected }) => text === expected,
  ),

  file_contains: metric({ result: Text, expected: z.object({ expected: Strings }) }, (text, { expected }) =>
    expected.every((part) => text.includes(part)),
  ),

  diff_text_file: metric({ result: Lines, expected: Lines }, blockRatio),

  check_list: metric(
    { result: Lines, expected: z.object({ expect: Patterns, unexpect: Patterns }) },
    (lines, { expect, unexpect }) => {
      const occurs = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line));
      return expect.every(occurs) && !unexpect.some(occurs);
    },
  ),

  check_line_number: metric(
    { result: Lines, expected: z.object({ expected: z.coerce.number().int() }) },
    (lines, { expected }) => lines.filter((line) => clockTime.test(line)).length === expected,
  ),

  compare_csv: metric(
    {
      result: Lines,
      expected: z.union([Lines.transform((lines) => [lines]), z.array(Lines)]),
      options: z.object({ strict: z.boolean().default(true), ignore_case: Flag }),
    },
    (result, accepted, { strict, ignore_case }) => {
      const tidy = (lines: string[]): string[] =>
        lines.map((line) => normaliseText(strict ? line : line.trim(), { ignore_case }));
      return accepted.some((expected) => isDeepStrictEqual(tidy(result), tidy(expected)));
    },
  ),
};
