/// <reference path="./jstat.d.ts" />
import type { Interval } from "@mishap/schemas/results/rate";
import jStat from "jstat";
import { edgeOf } from "./arithmetic.ts";

/** How often a 95% interval may miss on each side. */
export const TAIL = 0.025;

/** So small a count leaves its end within 1e-160 of 0 or 1, where the quantile underflows. */
const NEGLIGIBLE = 0.01;

/** Clopper and Pearson's 95% interval, for a number of trials that was fixed beforehand. Counts may be fractional. */
export function exactInterval(count: number, total: number): Interval {
  const misses = total - count;
  return {
    low: count > NEGLIGIBLE ? jStat.beta.inv(TAIL, count, misses + 1) : 0,
    high: misses > NEGLIGIBLE ? jStat.beta.inv(1 - TAIL, count + 1, misses) : 1,
  };
}

/**
 * Robbins's confidence sequence: a 95% interval that holds whenever, and for whatever reason, the trials stopped.
 * It keeps each rate that explains them at least a twentieth as well as all rates do on average.
 */
export function anytimeInterval(count: number, total: number): Interval {
  const misses = total - count;
  const least = jStat.betaln(count + 1, misses + 1) + Math.log(2 * TAIL);
  const explains = (rate: number): boolean => count * Math.log(rate) + misses * Math.log1p(-rate) > least;
  return {
    low: count > 0 ? edgeOf(explains, count / total, 0) : 0,
    high: misses > 0 ? edgeOf(explains, count / total, 1) : 1,
  };
}
