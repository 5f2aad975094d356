/// <reference path="./jstat.d.ts" />
import type { Inference } from "@mishap/schemas/jobs/comparison";
import jStat from "jstat";
import { edgeOf, sum } from "./arithmetic.ts";
import { TAIL } from "./binomial-interval.ts";
import type { Tally } from "./significance.ts";

interface Pair {
  a: Tally;
  b: Tally;
}

export function change({ a, b }: Pair): number {
  return b.count / b.total - a.count / a.total;
}

/**
 * Miettinen and Nurminen's score test of the mean change of these pairs, with Yates's correction for continuity.
 * The interval is every difference that the test does not reject, so it holds zero just when p is at least 0.05.
 */
export function meanDifference(pairs: readonly Pair[]): Inference {
  const observed = sum(pairs.map(change));
  const halfStep = sum(pairs.map(({ a, b }) => 1 / a.total + 1 / b.total)) / pairs.length / 2;
  const alike = Map.groupBy(pairs, ({ a, b }) => `${a.count}/${a.total} ${b.count}/${b.total}`);
  const pValueOf = (difference: number): number => {
    const distance = Math.abs(observed - difference * pairs.length) - halfStep;
    if (distance <= 0) return 1;
    const variances = [...alike.values()].map((all) =>
      all[0] ? all.length * variance(all[0], difference) : 0,
    );
    return 2 * jStat.normal.cdf(-distance / Math.sqrt(sum(variances)), 0, 1);
  };
  const pValue = pValueOf(0);
  const limit = (extreme: number): number => {
    const holds = (difference: number): boolean => pValueOf(difference) >= 2 * TAIL;
    const mean = observed / pairs.length;
    if (mean * extreme >= 0) return edgeOf(holds, mean, extreme);
    return holds(0) ? edgeOf(holds, 0, extreme) : edgeOf(holds, mean, 0);
  };
  return { low: limit(-1), high: limit(1), pValue };
}

/** Of one pair's change, at the likeliest two rates that are this far apart. */
function variance({ a, b }: Pair, difference: number): number {
  const slope = ({ count, total }: Tally, rate: number): number =>
    count / rate - (total - count) / (1 - rate);
  const ofA = edgeOf(
    (rate) => slope(a, rate) + slope(b, rate + difference) > 0,
    Math.max(0, -difference),
    Math.min(1, 1 - difference),
  );
  const spread = (rate: number, { total }: Tally): number => Math.max(0, rate * (1 - rate)) / total;
  const all = a.total + b.total;
  return ((spread(ofA, a) + spread(ofA + difference, b)) * all) / (all - 1);
}
