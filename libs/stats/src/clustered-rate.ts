import type { Rate } from "@mishap/schemas/results/rate";
import { sum } from "./arithmetic.ts";

export const Z_95 = 1.959963984540054;

export interface Interval {
  low: number;
  high: number;
}

/** The outcomes that share a task. `total` leaves out the unjudged ones. */
export interface Cluster {
  count: number;
  total: number;
  unjudged: number;
}

/** Outcomes of one task are alike, so they count for less than independent ones and the interval widens. */
export function clusteredRate(clusters: readonly Cluster[]): Rate {
  const { count, total, unjudged } = pool(clusters);
  if (total === 0) return { count, total, unjudged, rate: null, low: 0, high: 1 };
  const rate = count / total;
  const judged = clusters.filter((cluster) => cluster.total > 0);
  return { count, total, unjudged, rate, ...wilsonInterval(rate, effectiveSize(judged, rate, total)) };
}

/** The rate of several cases together, clustered by their tasks. */
export function rateOfCases(cases: readonly (Cluster & { taskId: string })[]): Rate {
  return clusteredRate([...Map.groupBy(cases, ({ taskId }) => taskId).values()].map(pool));
}

/** Groups single outcomes by task; null is unjudged. */
export function rateByTask(outcomes: readonly { taskId: string; hit: boolean | null }[]): Rate {
  const alone = (hit: boolean | null): Cluster =>
    hit === null ? { count: 0, total: 0, unjudged: 1 } : { count: hit ? 1 : 0, total: 1, unjudged: 0 };
  return rateOfCases(outcomes.map(({ taskId, hit }) => ({ taskId, ...alone(hit) })));
}

function pool(clusters: readonly Cluster[]): Cluster {
  const all = (field: keyof Cluster): number => sum(clusters.map((cluster) => cluster[field]));
  return { count: all("count"), total: all("total"), unjudged: all("unjudged") };
}

function effectiveSize(clusters: readonly Cluster[], rate: number, total: number): number {
  // With one task the rate speaks of that task alone, whose trials are independent.
  if (clusters.length === 1) return total;
  // Kish's size, for outcomes that are identical within a task. It also serves when no variance can be seen.
  const smallest = total ** 2 / sum(clusters.map((cluster) => cluster.total ** 2));
  if (rate === 0 || rate === 1) return smallest;
  const residuals = sum(clusters.map((cluster) => (cluster.count - rate * cluster.total) ** 2));
  const variance = ((clusters.length / (clusters.length - 1)) * residuals) / total ** 2;
  return Math.min(total, Math.max(smallest, (rate * (1 - rate)) / variance));
}

/** The 95% Wilson score interval of a share. The size may be an effective one, and so fractional. */
export function wilsonInterval(share: number, size: number): Interval {
  if (size === 0) return { low: 0, high: 1 };
  const spread = Z_95 ** 2 / size;
  const centre = (share + spread / 2) / (1 + spread);
  const half = (Z_95 * Math.sqrt((share * (1 - share)) / size + spread / (4 * size))) / (1 + spread);
  return { low: share === 0 ? 0 : centre - half, high: share === 1 ? 1 : centre + half };
}
