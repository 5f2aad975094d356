import { resolve, sep } from "node:path";
import type { Imported } from "./importer.ts";

const extension = /\.(jsonl?|ndjson|ya?ml|csv|tsv|txt|parquet|xlsx)$/i;
const split = /^(train|test|validation|dev|data|dataset|tasks?|\d+)(-\d+-of-\d+.*)?$/i;
const genericFolder = /^(data|default|examples|evaluation_examples|tasks|train|snapshots|[0-9a-f]{40}|)$/i;
const genericTree = /^(perturbed_queries|results)$/i;

/** The path's last name. Many sources end alike, and those take the name of the folder that tells them apart. */
export function defaultSuiteName(path: string, { tasks = [], seeds = [] }: Imported): string {
  const [last = "", ...parents] = resolve(path).split(sep).reverse();
  const stem = last.replace(extension, "");
  const owner = parents.find((name) => !genericFolder.test(name))?.replace(/^datasets--.*--/, "") ?? "";
  const content = tasks.length > 0 ? "" : seeds.length > 0 ? "seeds" : "cases";
  if (stem !== last && split.test(stem)) return asSuiteName([owner, stem, content]);
  if (genericFolder.test(stem)) return asSuiteName([owner || stem]);
  return asSuiteName(genericTree.test(stem) ? [owner, stem] : [stem]);
}

function asSuiteName(parts: string[]): string {
  const name = parts
    .filter(Boolean)
    .join("-")
    .normalize()
    .replaceAll(/[^\p{L}\p{N}._-]+/gu, "-");
  return (
    [...name]
      .slice(-100)
      .join("")
      .replaceAll(/^[._-]+|-+$/g, "") || "imported"
  );
}
