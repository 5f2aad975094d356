import type { Inference, PairedDifference } from "@mishap/schemas/jobs/comparison";
import type { Rate } from "@mishap/schemas/results/rate";
import { sum } from "./arithmetic.ts";
import { type Cluster, type Interval, rateOfCases, wilsonInterval, Z_95 } from "./clustered-rate.ts";
import { signFlipTest } from "./sign-flip-test.ts";
import type { Tally } from "./significance.ts";
import { SIGNIFICANCE, stratifiedExact } from "./significance.ts";

/** One case in two jobs. */
export interface CasePair {
  taskId: string;
  a: Cluster;
  b: Cluster;
}

export function isKnownInBoth({ a, b }: Pick<CasePair, "a" | "b">): boolean {
  return a.total > 0 && b.total > 0;
}

/** B against A. Null when no case has a known outcome in both. */
export function pairedDifference(all: readonly CasePair[]): PairedDifference | null {
  const pairs = all.filter(isKnownInBoth);
  if (pairs.length === 0) return null;
  const tasks = [...Map.groupBy(pairs, ({ taskId }) => taskId).values()];
  const { higher, lower } = stratifiedExact(pairs);
  const pValue = Math.min(1, 2 * Math.min(higher, lower));
  const side = (name: "a" | "b"): Rate =>
    rateOfCases(pairs.map((pair) => ({ ...pair[name], taskId: pair.taskId })));
  return {
    a: side("a"),
    b: side("b"),
    cases: pairs.length,
    tasks: tasks.length,
    difference: sum(pairs.map(change)) / pairs.length,
    direction: pValue >= SIGNIFICANCE ? "unclear" : higher < lower ? "rose" : "fell",
    onTheseCases: { ...newcombeInterval(pairs), pValue },
    acrossTasks: acrossTasks(tasks),
  };
}

function change({ a, b }: CasePair): number {
  return b.count / b.total - a.count / a.total;
}

/** Newcombe's hybrid score interval. It takes no credit for the pairing, and so errs on the wide side. */
function newcombeInterval(pairs: readonly CasePair[]): Interval {
  const [a, b] = [meanRate(pairs.map((pair) => pair.a)), meanRate(pairs.map((pair) => pair.b))];
  return {
    low: b.rate - a.rate - Math.hypot(b.rate - b.low, a.high - a.rate),
    high: b.rate - a.rate + Math.hypot(b.high - b.rate, a.rate - a.low),
  };
}

function meanRate(tallies: Tally[]): Interval & { rate: number } {
  const rate = sum(tallies.map(({ count, total }) => count / total)) / tallies.length;
  const effectiveSize = tallies.length ** 2 / sum(tallies.map(({ total }) => 1 / total));
  return { rate, ...wilsonInterval(rate, effectiveSize) };
}

/**
 * Agresti and Min's interval, with tasks for subjects. It adds two imagined tasks (half of one that rose,
 * half of one that fell, one that stayed), so that a few tasks that agree do not pass for certainty.
 */
function acrossTasks(groups: CasePair[][]): Inference {
  const tasks = groups.map((pairs) => ({ size: pairs.length, change: sum(pairs.map(change)) }));
  const changes = tasks.map((task) => task.change);
  const cases = sum(tasks.map(({ size }) => size));
  const meanSize = cases / tasks.length;
  const padded = cases + 2 * meanSize;
  const centre = sum(changes) / padded;
  const real = sum(tasks.map((task) => (task.change - centre * task.size) ** 2));
  const imagined = meanSize ** 2 * (1 + 2 * centre ** 2);
  const half = (Z_95 * Math.sqrt(real + imagined)) / padded;
  return {
    low: Math.max(-1, centre - half),
    high: Math.min(1, centre + half),
    pValue: signFlipTest(changes),
  };
}
