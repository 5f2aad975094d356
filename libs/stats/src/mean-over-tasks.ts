/// <reference path="./jstat.d.ts" />
import jStat from "jstat";
import { edgeOf, largest, sum } from "./arithmetic.ts";
import { TAIL } from "./binomial-interval.ts";

/** The sum of one task's values, and how many they are. */
export interface TaskSum {
  sum: number;
  size: number;
}

interface Term {
  weight: number;
  times: number;
}

/** A saddlepoint usually takes about six. */
const MOST_STEPS = 100;

/** The end, on the side of `extreme`, of a 95% interval for the mean over all tasks like these. */
export function limitOfMean(tasks: readonly TaskSum[], extreme: number, leastSize = 0): number {
  const observed = sum(tasks.map((task) => task.sum)) / sum(tasks.map(({ size }) => size));
  const chance = chanceOfMean(tasks, extreme, leastSize);
  return edgeOf((mean) => chance(mean) >= TAIL, observed, extreme);
}

/**
 * Gaffke's test, which assumes nothing of how tasks' means differ. Tasks that were not drawn may be unlike any that were, so
 * it imagines one more, all of whose values are `extreme`, and weighs the tasks at random. The one-sided p-value of a
 * mean is how often theirs is then at least as near to the extreme. The imagined task is as large as the largest,
 * or `leastSize`.
 */
export function chanceOfMean(
  tasks: readonly TaskSum[],
  extreme: number,
  leastSize = 0,
): (mean: number) => number {
  const size = Math.max(leastSize, largest(tasks.map((task) => task.size)));
  const alike = Map.groupBy([...tasks, { sum: extreme * size, size }], (task) => `${task.sum}/${task.size}`);
  const kinds = [...alike.values()].flatMap((all) =>
    all.slice(0, 1).map((task) => ({ task, times: all.length })),
  );
  return (mean) =>
    chanceAboveZero(
      kinds.map(({ task, times }) => ({
        weight: Math.sign(extreme - mean) * (task.sum - mean * task.size),
        times,
      })),
    );
}

/** That a weighted sum of exponential variables is above zero, by Barndorff-Nielsen's saddlepoint formula. */
function chanceAboveZero(terms: Term[]): number {
  const least = terms.reduce((lowest, { weight }) => Math.min(lowest, weight), Infinity);
  const most = terms.reduce((highest, { weight }) => Math.max(highest, weight), -Infinity);
  if (least >= 0) return 1;
  if (most <= 0) return 0;
  const { saddle, spread } = saddlepoint(terms, 1 / least, 1 / most);
  const logs = terms.reduce((total, { weight, times }) => total + times * Math.log1p(-weight * saddle), 0);
  const root = Math.sign(saddle) * Math.sqrt(Math.abs(2 * logs));
  // At the centre the correction is 0 over 0, and no decision is near.
  const correction = Math.abs(root) < 1e-3 ? 0 : Math.log((saddle * spread) / root) / root;
  return jStat.normal.cdf(-root - correction, 0, 1);
}

/** Where the sum's cumulant function is least, and the root of its curvature there. Newton's method, kept in range. */
function saddlepoint(terms: Term[], from: number, to: number): { saddle: number; spread: number } {
  let [below, above, saddle] = [from, to, 0];
  for (let step = 0; ; step++) {
    let [slope, curvature] = [0, 0];
    for (const { weight, times } of terms) {
      const tilted = weight / (1 - weight * saddle);
      slope += times * tilted;
      curvature += times * tilted * tilted;
    }
    const spread = Math.sqrt(curvature);
    if (Math.abs(slope) <= 1e-10 * spread || step === MOST_STEPS) return { saddle, spread };
    if (slope < 0) below = saddle;
    else above = saddle;
    const next = saddle - slope / curvature;
    saddle = below < next && next < above ? next : (below + above) / 2;
  }
}
