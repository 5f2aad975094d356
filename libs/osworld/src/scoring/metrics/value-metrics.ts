import { isDeepStrictEqual } from "node:util";
import { Flag } from "@mishap/schemas/tasks/setup-step";
import { z } from "zod";
import { type Metric, metric } from "../metric.ts";
import { Fields, orIssue, Strings } from "../value-schemas.ts";

const Value = z.object({ expected: z.json() });
const Container = z.union([z.string(), z.array(z.json())]);
const Scalar = z
  .union([z.string(), z.number(), z.boolean().transform((it) => (it ? "True" : "False"))])
  .transform(String);
const Literal = z.union([Scalar, z.array(Scalar)]);
/** Guest scripts print Python's dictionaries. */
const PrintedFields = z
  .string()
  .transform(orIssue((text): unknown => JSON.parse(text.replaceAll("'", '"'))))
  .pipe(Fields);

export const valueMetrics: Record<string, Metric> = {
  exact_match: metric({ result: z.json(), expected: Value }, (result, { expected }) =>
    isDeepStrictEqual(result, expected),
  ),

  check_include_exclude: metric(
    {
      result: z.string(),
      expected: z.object({ include: Strings.default([]), exclude: Strings.default([]) }),
    },
    (text, { include, exclude }) =>
      include.every((part) => text.includes(part)) && !exclude.some((part) => text.includes(part)),
  ),

  match_in_list: metric(
    { result: z.json(), expected: z.object({ expected: Container }) },
    (result, { expected }) => holds(expected, result),
  ),

  is_in_list: metric({ result: Container, expected: Value }, (result, { expected }) =>
    holds(result, expected),
  ),

  is_extension_installed: metric(
    { result: Container, expected: Value.extend({ type: z.enum(["contain", "not_contain"]) }) },
    (result, { expected, type }) => holds(result, expected) === (type === "contain"),
  ),

  literal_match: metric(
    {
      result: Literal,
      expected: Literal,
      options: z.object({ type: z.enum(["str", "list"]).default("str"), ignore_case: Flag }),
    },
    (result, expected, { type, ignore_case }) => {
      const items = (value: string | string[]): string[] =>
        [value].flat().map((item) => (ignore_case ? item.toLowerCase() : item));
      const alike =
        Array.isArray(result) === Array.isArray(expected) && (type === "str" || Array.isArray(result));
      return alike && isDeepStrictEqual(items(result), items(expected));
    },
  ),

  // Tasks give the rule as the result, and the clipboard as what is expected.
  is_in_vm_clickboard: metric(
    { result: z.object({ expected: z.union([z.string(), Strings]) }), expected: z.string() },
    ({ expected }, clipboard) => [expected].flat().every((part) => clipboard.includes(part)),
  ),

  check_direct_json_object: metric(
    {
      result: z.union([Fields, PrintedFields]),
      expected: z.object({ expected: Fields, expect_in_result: Flag }),
    },
    (found, { expected, expect_in_result }) =>
      Object.entries(expected).every(([key, wanted]) =>
        expect_in_result ? isAmong(wanted, found[key]) : isDeepStrictEqual(found[key] ?? null, wanted),
      ),
  ),
};

/** As a member of a list, or a part of a text. */
function holds(container: unknown, item: unknown): boolean {
  if (Array.isArray(container)) return container.some((member) => isDeepStrictEqual(member, item));
  return typeof container === "string" && typeof item === "string" && container.includes(item);
}

function isAmong(wanted: unknown, found: unknown): boolean {
  if (!Array.isArray(wanted)) return holds(found, wanted);
  return wanted.some((item) => holds([found].flat(), item));
}
