import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { refuse } from "../refusals.ts";

export interface Selectable {
  taskId: string;
  domain?: string;
  seedId?: string;
  category?: string;
}

/** Applies a job's filters. A value that matches nothing is an error, since it is most often a typo. */
export function narrow<Item>(
  items: readonly Item[],
  spec: JobSpec,
  describe: (item: Item) => Selectable,
): Item[] {
  const filters: [
    field: string,
    wanted: string[] | undefined,
    keys: (item: Selectable) => (string | undefined)[],
  ][] = [
    ["domains", spec.domains, ({ domain }) => [domain]],
    ["taskIds", spec.taskIds, ({ taskId }) => [taskId]],
    ["seedIds", spec.seedIds, ({ taskId, seedId }) => [seedId, `${taskId}:${seedId}`]],
    ["categories", spec.categories, ({ category }) => [category]],
  ];
  let kept = [...items];
  for (const [field, wanted, keysOf] of filters) {
    if (!wanted) continue;
    const present = new Set(items.flatMap((item) => keysOf(describe(item))));
    const unknown = wanted.filter((value) => !present.has(value));
    if (unknown.length > 0) refuse(field, `nothing matches ${unknown.slice(0, 20).join(", ")}`);
    const allowed = new Set<string | undefined>(wanted);
    kept = kept.filter((item) => keysOf(describe(item)).some((key) => allowed.has(key)));
    if (kept.length === 0) refuse(field, "nothing is left after the other filters");
  }
  return kept;
}
