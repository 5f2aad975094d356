import { isDeepStrictEqual } from "node:util";
import { parse } from "csv-parse/sync";
import { agentIndex, benchmarkIndex } from "../autoelicit/results/write-transfer.ts";
import { jsonText } from "../export/export-writer.ts";

// biome-ignore lint/suspicious/noExplicitAny: a file of another shape makes its merge throw, which refuses it.
type Json = any;

/** The JSON files that several jobs' exports have in common, and what each becomes. The first match counts. */
const sharedFiles: [path: RegExp, merge: (earlier: Json, ours: Json) => Json][] = [
  [
    /\/benchmark_metadata\.json$/,
    (a, b) => ({ ...a, ...benchmarkIndex(union(a.examples_by_agent, b.examples_by_agent)) }),
  ],
  [/\/agent_metadata\.json$/, (a, b) => ({ ...a, ...agentIndex(union(a.examples, b.examples)) })],
  [/(\/filtered_perturbed_seeds|\/task_filters\/\w+|(^|\/)summary\/results)\.json$/, union],
  // The layout has room for one description of an example, a seed or a state that both jobs used.
  [/\/robustness_benchmark\/.+\/metadata\.json$/, firstOfSame("example_id")],
  [/\/robustness_benchmark\/.+\/final_successful_query\.json$/, firstOfSame("perturbed_instruction")],
  [/\/(perturbed_query_[^/]+)\/\1[^/]*\.json$/, firstOfSame("perturbed_instruction")],
  [/\/initial_states\/.+\/metadata\.json$/, firstOfSame("instruction")],
];

/** What a file should hold for both exports. Undefined if it is not shared, or the two cannot both be true. */
export function mergeShared(path: string, earlier: Buffer, ours: Buffer): Buffer | undefined {
  if (/\/initial_states\/.+\/initial_[^/]+$/.test(path)) return earlier;
  if (path.startsWith("batch_scripts/")) return withNewLines(String(earlier), String(ours));
  const merge = sharedFiles.find(([pattern]) => pattern.test(path))?.[1];
  try {
    const [before, now] = [earlier, ours].map((bytes) => contentOf(path, String(bytes)));
    if (!merge) return Object.keys(before).length > 0 && isEarlierEdition(before, now) ? earlier : undefined;
    const after = merge(before, now);
    return after && (isDeepStrictEqual(before, after) ? earlier : Buffer.from(jsonText(after, 2)));
  } catch {
    return undefined;
  }
}

function contentOf(path: string, text: string): Json {
  // Rows as objects, since a row may have gained cells.
  if (path.endsWith(".csv")) return parse(text, { bom: true }).map((row) => ({ ...row }));
  return JSON.parse(path.endsWith(".jsonl") ? `[${text.trim().replaceAll("\n", ",")}]` : text);
}

/** An earlier release wrote fewer fields of the same results, and had its own sums for two costs. */
function isEarlierEdition(earlier: Json, ours: Json): boolean {
  if (!(earlier instanceof Object && ours instanceof Object)) return earlier === ours;
  if (earlier.length !== ours.length) return false;
  return Object.keys(earlier).every(
    (key) => /^total_cost(_usd)?$/.test(key) || isEarlierEdition(earlier[key], ours[key]),
  );
}

/** Lists gain the entries that they lack, and objects the keys. Throws if the two differ in any other way. */
function union(earlier: Json, ours: Json): Json {
  if (Array.isArray(ours)) {
    const keyOf = (entry: Json): string => entry.example_id ?? entry.id ?? JSON.stringify(entry);
    if (ours.length > 0 && earlier.some((entry: Json) => typeof entry !== typeof ours[0]))
      throw new TypeError();
    const known = new Set(earlier.map(keyOf));
    return [...earlier, ...ours.filter((entry) => !known.has(keyOf(entry)))];
  }
  if (earlier === ours) return earlier;
  if (earlier.constructor !== Object || ours.constructor !== Object) throw new TypeError();
  const merged = Object.keys(ours).map((key) => [
    key,
    Object.hasOwn(earlier, key) ? union(earlier[key], ours[key]) : ours[key],
  ]);
  return { ...earlier, ...Object.fromEntries(merged) };
}

function firstOfSame(field: string): (earlier: Json, ours: Json) => Json {
  return (earlier, ours) => (earlier[field] === ours[field] ? earlier : undefined);
}

function withNewLines(earlier: string, ours: string): Buffer {
  const known = new Set(earlier.split(/\s+/));
  const added = ours.replaceAll(/(.+)\n/g, (line, entry) => (known.has(entry) ? "" : line));
  return Buffer.from(earlier + (added && /[^\n]$/.test(earlier) ? "\n" : "") + added);
}
