import { isDeepStrictEqual } from "node:util";
import { Flag } from "@mishap/schemas/tasks/setup-step";
import { parse as parseCsv } from "csv-parse/sync";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { type Metric, metric, parsePart } from "../metric.ts";
import { ValueRule } from "../value-rule.ts";
import { Fields, JsonText, orIssue, Text } from "../value-schemas.ts";

const Yaml = Text.transform(
  orIssue((text): unknown => parseYaml(text, { version: "1.1", uniqueKeys: false, logLevel: "error" })),
).refine((data) => data !== null);
const Rows = Text.transform(
  orIssue((text): unknown =>
    parseCsv(text, { columns: true, skip_empty_lines: true, relax_column_count: true, relax_quotes: true }),
  ),
).pipe(z.array(Fields));

const Records = z.array(Fields).default([]);
const KeyRule = z
  .looseObject({ key: z.array(z.union([z.string(), z.int()])) })
  .transform(({ key, ...rule }) => ({ key, test: parsePart("expected", ValueRule, rule) }));
const KeyRules = z.object({ expect: z.array(KeyRule).default([]), unexpect: z.array(KeyRule).default([]) });

export const dataFileMetrics: Record<string, Metric> = {
  check_csv: metric(
    { result: Rows, expected: z.object({ expect: Records, unexpect: Records }) },
    (rows, { expect, unexpect }) => {
      const occurs = (record: object): boolean => rows.some((row) => hasFields(row, record));
      return expect.every(occurs) && !unexpect.some(occurs);
    },
  ),

  check_json_settings: metric(
    { result: JsonText.pipe(Fields), expected: z.object({ expected: Fields }) },
    (settings, { expected }) => hasFields(settings, expected),
  ),

  check_json(options) {
    const { is_yaml } = parsePart("options", z.object({ is_yaml: Flag }), options);
    return metric({ result: is_yaml ? Yaml : JsonText, expected: KeyRules }, (data, { expect, unexpect }) => {
      const valueAt = (key: (string | number)[]): unknown =>
        key.reduce((parent, name) => Object(parent)[name], data);
      return (
        expect.every(({ key, test }) => valueAt(key) !== undefined && test(valueAt(key))) &&
        !unexpect.some(({ key, test }) => test(valueAt(key) ?? null))
      );
    })(options);
  },
};

function hasFields(found: Record<string, unknown>, wanted: object): boolean {
  return Object.entries(wanted).every(([key, value]) => isDeepStrictEqual(found[key], value));
}
