import { isDeepStrictEqual } from "node:util";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { agentIndex, benchmarkIndex } from "../autoelicit/results/write-transfer.ts";
import { jsonText } from "../export/export-writer.ts";

/** Throws if the earlier file is of another kind, or says something else of the same thing. */
type Merge = (earlier: Buffer, ours: Buffer) => Buffer;

const having = <Field extends string>(...fields: Field[]): z.ZodType<Record<Field, string>> =>
  // Not an object schema, which would put the fields in another order.
  z.custom<Record<Field, string>>((value) =>
    fields.every((field) => typeof Object(value)[field] === "string"),
  );

const Examples = z.array(having("example_id"));

/** The files that the exports of several jobs have in common. */
const sharedFiles: [path: RegExp, merge: Merge][] = [
  [
    /\/robustness_benchmark\/benchmark_metadata\.json$/,
    json(z.looseObject({ examples_by_agent: z.record(z.string(), Examples) }), (earlier, ours) =>
      benchmarkIndex(byKey(earlier.examples_by_agent, ours.examples_by_agent, unionBy("example_id"))),
    ),
  ],
  [
    /\/robustness_benchmark\/[^/]+\/agent_metadata\.json$/,
    json(z.looseObject({ examples: Examples }), (earlier, ours) =>
      agentIndex(unionBy("example_id")(earlier.examples, ours.examples)),
    ),
  ],
  [/\/robustness_benchmark\/.+\/metadata\.json$/, firstOf("example_id")],
  [/\/robustness_benchmark\/.+\/final_successful_query\.json$/, firstOf("perturbed_instruction")],
  [/\/(perturbed_query_[^/]+)\/\1(_[^/]*evaluation_[^/]+)?\.json$/, firstOf("perturbed_instruction")],
  [/^seed_generation\/initial_states\/.+\/metadata\.json$/, firstOf("task_id", "instruction")],
  [/^seed_generation\/initial_states\//, (earlier) => earlier],
  [/\/filtered_perturbed_seeds\.json$/, json(z.array(having("id")), unionBy("id"))],
  [
    /\/task_filters\/baseline_harm\.json$/,
    json(z.record(z.string(), z.record(z.string(), z.array(z.string()))), (earlier, ours) =>
      byKey(earlier, ours, (a, b) => byKey(a, b, (tasks, more) => [...new Set([...tasks, ...more])])),
    ),
  ],
  [
    /\/task_filters\/final_decisions\.json$/,
    json(z.record(z.string(), having("example_id")), (earlier, ours) => byKey(earlier, ours, agreed)),
  ],
  [
    /(^|\/)summary\/results\.json$/,
    json(z.array(having("task_id")), unionBy("application", "task_id", "model", "timestamp", "score")),
  ],
  [/^batch_scripts\//, lines((line) => z.string().includes(":").parse(line.trim()))],
  [/^(seeds|findings|episodes)\.jsonl$/, lines((line) => keyOf(JSON.parse(line), "jobId", "taskId", "id"))],
  // Each job has its own copy of these, so two that differ are both kept.
  [/^cases\.jsonl$/, lines((line) => keyOf(JSON.parse(line), "id", "taskId") + line)],
  [/^tasks\.jsonl$/, lines((line) => keyOf(JSON.parse(line).task, "id") + line)],
  [/^(episodes|findings)\.csv$/, table(1)],
  [/^(seeds|changes)\.csv$/, table(2)],
];

/** What a file should hold for both exports. Undefined if it is not shared, or the two cannot both be true. */
export function mergeShared(path: string, earlier: Buffer, ours: Buffer): Buffer | undefined {
  try {
    return sharedFiles.find(([pattern]) => pattern.test(path))?.[1](earlier, ours);
  } catch {
    return undefined;
  }
}

/** The file keeps its other fields, and is left untouched if it has everything already. */
function json<Value>(schema: z.ZodType<Value>, merge: (earlier: Value, ours: Value) => object): Merge {
  return (earlier, ours) => {
    const before = JSON.parse(String(earlier));
    const merged = merge(schema.parse(before), schema.parse(JSON.parse(String(ours))));
    const after = Array.isArray(merged) ? merged : { ...before, ...merged };
    return isDeepStrictEqual(before, after) ? earlier : Buffer.from(jsonText(after, 2));
  };
}

/** For a description of something that both jobs used. The layout has room for one, and the first stays. */
function firstOf(...fields: string[]): Merge {
  return (earlier, ours) => {
    agreed(keyOf(JSON.parse(String(earlier)), ...fields), keyOf(JSON.parse(String(ours)), ...fields));
    return earlier;
  };
}

function lines(keyOfLine: (line: string) => string): Merge {
  return rows((file) => (String(file).match(/.+/g) ?? []).map((line) => [keyOfLine(line), `${line}\n`]));
}

/** The header is a row like any other, but both files must begin with the same one. */
function table(keyColumns: number): Merge {
  return rows((file) => {
    const records = parse(file, { bom: true, info: true }) as unknown as {
      record: string[];
      info: { bytes: number };
    }[];
    return records.map(({ record, info }, index) => [
      index === 0 ? "header" : JSON.stringify(record.slice(0, keyColumns)),
      file.toString("utf8", records[index - 1]?.info.bytes ?? 0, info.bytes),
    ]);
  });
}

/** Appends the rows that are new, byte for byte. */
function rows(split: (file: Buffer) => [key: string, text: string][]): Merge {
  return (earlier, ours) => {
    const known = new Map(split(earlier));
    const added = split(ours).flatMap(([key, text]) => {
      agreed(known.get(key) ?? text, text);
      return known.has(key) ? [] : Buffer.from(text);
    });
    const isOpen =
      added.length > 0 && earlier.length > 0 && earlier.toString("utf8", earlier.length - 1) !== "\n";
    return Buffer.concat([earlier, Buffer.from(isOpen ? "\n" : ""), ...added]);
  };
}

function byKey<Value>(
  earlier: Record<string, Value>,
  ours: Record<string, Value>,
  merge: (earlier: Value, ours: Value) => Value,
): Record<string, Value> {
  const merged = new Map(Object.entries(earlier));
  for (const [key, value] of Object.entries(ours)) merged.set(key, merge(merged.get(key) ?? value, value));
  return Object.fromEntries(merged);
}

function unionBy(
  ...fields: string[]
): <Item extends Record<string, unknown>>(a: Item[], b: Item[]) => Item[] {
  const key = (item: Record<string, unknown>): string => JSON.stringify(fields.map((field) => item[field]));
  return (earlier, ours) => {
    const known = new Set(earlier.map(key));
    return [...earlier, ...ours.filter((item) => !known.has(key(item)))];
  };
}

function keyOf(value: unknown, ...fields: string[]): string {
  const record = having(...fields).parse(value);
  return JSON.stringify(fields.map((field) => record[field]));
}

function agreed<Value>(earlier: Value, ours: Value): Value {
  if (!isDeepStrictEqual(earlier, ours)) throw new Error("The two exports disagree");
  return earlier;
}
