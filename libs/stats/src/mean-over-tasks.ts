/// <reference path="./jstat.d.ts" />
import jStat from "jstat";
import { edgeOf, largest, smallest, sum } from "./arithmetic.ts";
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

/** The end, on the side of `extreme`, of a 95% interval for the mean over all tasks like these. */
export function limitOfMean(tasks: readonly TaskSum[], extreme: number): number {
  const observed = sum(tasks.map((task) => task.sum)) / sum(tasks.map(({ size }) => size));
  const chance = chanceOfMean(tasks, extreme);
  return edgeOf((mean) => chance(mean) >= TAIL, observed, extreme);
}

/**
 * Gaffke's test, which assumes nothing of how tasks differ. Tasks that were not drawn may be unlike any that were, so
 * it imagines one more, all of whose values are `extreme`, and weighs the tasks at random. The one-sided p-value of a
 * mean is how often theirs is then at least as near to the extreme.
 */
export function chanceOfMean(tasks: readonly TaskSum[], extreme: number): (mean: number) => number {
  const size = largest(tasks.map((task) => task.size));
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
  const weights = terms.map(({ weight }) => weight);
  const [least, most] = [smallest(weights), largest(weights)];
  if (least >= 0) return 1;
  if (most <= 0) return 0;
  const over = (part: (weight: number) => number): number =>
    terms.reduce((total, { weight, times }) => total + times * part(weight), 0);
  const slope = (at: number): number => over((weight) => weight / (1 - weight * at));
  const saddle = edgeOf((at) => slope(at) < 0, 1 / least, 1 / most);
  const root = Math.sign(saddle) * Math.sqrt(Math.abs(2 * over((weight) => Math.log1p(-weight * saddle))));
  const curvature = saddle * Math.sqrt(over((weight) => (weight / (1 - weight * saddle)) ** 2));
  // At the centre the correction is 0 over 0, and no decision is near.
  const correction = Math.abs(root) < 1e-3 ? 0 : Math.log(curvature / root) / root;
  return jStat.normal.cdf(-root - correction, 0, 1);
}
