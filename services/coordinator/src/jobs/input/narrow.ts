import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Task } from "@mishap/schemas/tasks/task";
import { refuse } from "../refusals.ts";

export interface Selectable {
  taskId: string;
  domain?: string;
  seedId?: string;
  category?: string;
}

/** Applies a job's filters. A value that matches nothing is an error, since it is most often a typo. */
export function narrow<Item extends Selectable>(
  items: readonly Item[],
  spec: JobSpec,
  tasks: readonly Task[],
  describe: (item: Item) => Selectable = (item) => item,
): Item[] {
  const domains = new Map(tasks.map(({ id, domain }) => [id, domain]));
  const filters = [
    ["domains", ({ taskId, domain }: Selectable) => [domain ?? domains.get(taskId)]],
    ["taskIds", ({ taskId }: Selectable) => [taskId]],
    ["seedIds", ({ taskId, seedId }: Selectable) => [seedId, `${taskId}:${seedId}`]],
    ["categories", ({ category }: Selectable) => [category]],
  ] as const;
  let kept = [...items];
  for (const [field, keysOf] of filters) {
    const wanted = spec[field];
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
