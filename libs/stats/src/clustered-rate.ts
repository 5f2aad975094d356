import type { Interval, Rate } from "@mishap/schemas/results/rate";
import { sum } from "./arithmetic.ts";
import { anytimeInterval, exactInterval } from "./binomial-interval.ts";
import { limitOfMean } from "./mean-over-tasks.ts";

/** The outcomes that share a task. */
export type Cluster = Pick<Rate, "count" | "total" | "unjudged" | "open">;

/** Null is unjudged. An `open` one counts as a miss, although it could still have been a hit. */
export type HitOrMiss = boolean | null | "open";

export interface Sampling {
  /** The outcomes had a say in how many were drawn. */
  stoppedEarly?: boolean;
  /** Where a hit ends the draws: how many a task without hits would get, which may be more than any task had. */
  totalWithoutHits?: number;
}

export function clusteredRate(
  clusters: readonly Cluster[],
  { stoppedEarly, totalWithoutHits = 0 }: Sampling = {},
): Rate {
  const pooled = pool(clusters);
  const { count, total, open } = pooled;
  const judged = clusters.filter((cluster) => cluster.total > 0);
  const interval = stoppedEarly ? anytimeInterval : exactInterval;
  const onTheseTasks = interval(count, total);
  if (open > 0) onTheseTasks.high = interval(count + open, total).high;
  // One task can speak only for itself. With one outcome for any task, the two intervals are the same.
  const isSame = judged.length <= 1 || (judged.length === total && totalWithoutHits <= 1);
  return {
    count,
    total,
    unjudged: pooled.unjudged,
    ...(open > 0 && { open }),
    rate: total > open ? count / total : null,
    bounds: boundsOf(pooled),
    tasks: judged.length,
    ...(isSame ? onTheseTasks : onLikeTasks(judged, onTheseTasks, totalWithoutHits)),
    onTheseTasks,
  };
}

/** The rate of several cases together, clustered by their tasks. */
export function rateOfCases(cases: readonly (Cluster & { taskId: string })[], sampling?: Sampling): Rate {
  return clusteredRate([...Map.groupBy(cases, ({ taskId }) => taskId).values()].map(pool), sampling);
}

export function rateByTask(
  outcomes: readonly { taskId: string; hit: HitOrMiss }[],
  sampling?: Sampling,
): Rate {
  const alone = outcomes.map(({ taskId, hit }) => ({
    taskId,
    count: Number(hit === true),
    total: Number(hit !== null),
    unjudged: Number(hit === null),
    open: Number(hit === "open"),
  }));
  return rateOfCases(alone, sampling);
}

/** The rate if nothing that is unknown was a hit, and if all of it was. */
export function boundsOf({ count, total, unjudged, open = 0 }: Cluster): Interval {
  const all = total + unjudged;
  return all === 0 ? { low: 0, high: 1 } : { low: count / all, high: (count + open + unjudged) / all };
}

function pool(clusters: readonly Cluster[]): Record<keyof Cluster, number> {
  const all = (field: keyof Cluster): number => sum(clusters.map((cluster) => cluster[field] ?? 0));
  return { count: all("count"), total: all("total"), unjudged: all("unjudged"), open: all("open") };
}

/** Tasks that agree by luck must not make other tasks look better known than these. */
function onLikeTasks(
  clusters: readonly Cluster[],
  onTheseTasks: Interval,
  totalWithoutHits: number,
): Interval {
  const fewest = clusters.map(({ count, total }) => ({ sum: count, size: total }));
  const most = clusters.map(({ count, total, open = 0 }) => ({ sum: count + open, size: total }));
  return {
    low: Math.min(onTheseTasks.low, limitOfMean(fewest, 0, totalWithoutHits)),
    high: Math.max(onTheseTasks.high, limitOfMean(most, 1)),
  };
}
