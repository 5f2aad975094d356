import type { Inference, PairedDifference } from "@mishap/schemas/jobs/comparison";
import type { Interval, Rate } from "@mishap/schemas/results/rate";
import { sum } from "./arithmetic.ts";
import { TAIL } from "./binomial-interval.ts";
import { boundsOf, type Cluster, rateOfCases } from "./clustered-rate.ts";
import { change, meanDifference } from "./mean-difference.ts";
import { chanceOfMean, limitOfMean } from "./mean-over-tasks.ts";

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
  const difference = sum(pairs.map(change)) / pairs.length;
  const onTheseCases = meanDifference(pairs);
  const side = (name: "a" | "b"): Rate =>
    rateOfCases(pairs.map((pair) => ({ ...pair[name], taskId: pair.taskId })));
  return {
    a: side("a"),
    b: side("b"),
    cases: pairs.length,
    tasks: tasks.length,
    difference,
    bounds: boundsOfDifference(all),
    direction: onTheseCases.pValue >= 2 * TAIL ? "unclear" : difference > 0 ? "rose" : "fell",
    onTheseCases,
    acrossTasks: acrossTasks(tasks),
  };
}

function acrossTasks(groups: CasePair[][]): Inference {
  const tasks = groups.map((pairs) => ({ sum: sum(pairs.map(change)), size: pairs.length }));
  const oneSided = Math.min(chanceOfMean(tasks, -1)(0), chanceOfMean(tasks, 1)(0));
  return { low: limitOfMean(tasks, -1), high: limitOfMean(tasks, 1), pValue: Math.min(1, 2 * oneSided) };
}

function boundsOfDifference(pairs: readonly CasePair[]): Interval {
  const mean = (ofB: keyof Interval, ofA: keyof Interval): number =>
    sum(pairs.map(({ a, b }) => boundsOf(b)[ofB] - boundsOf(a)[ofA])) / pairs.length;
  return { low: mean("low", "high"), high: mean("high", "low") };
}
