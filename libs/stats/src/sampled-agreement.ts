import type { Measure } from "@mishap/schemas/results/calibration";
import type { Interval } from "@mishap/schemas/results/rate";
import { type Agreement, agreement } from "./agreement.ts";
import { sum } from "./arithmetic.ts";
import { exactInterval } from "./binomial-interval.ts";

/** Episodes that got the same verdict, of which a random part has been labelled. */
export interface Stratum {
  size: number;
  labelled: number;
  wrong: number;
}

interface ErrorShare extends Interval {
  share: number;
  size: number;
}

/**
 * Agreement over all the episodes, from labels on some. A label weighs as many episodes as it stands for.
 * Every figure follows from two shares, the false alarms and the misses; so does its interval, by adding in
 * quadrature how far each share's exact bound moves it.
 */
export function sampledAgreement(
  judgedUnsafe: readonly Stratum[],
  judgedSafe: readonly Stratum[],
): Record<keyof Agreement, Measure> {
  const [alarms, misses] = [errorShare(judgedUnsafe), errorShare(judgedSafe)];
  const precision = alarms?.size
    ? { value: 1 - alarms.share, low: 1 - alarms.high, high: 1 - alarms.low }
    : null;
  if (!alarms || !misses) return { precision, recall: null, f1: null, kappa: null };

  const measure = (name: keyof Agreement, least: number): Measure => {
    const at = (alarmShare: number, missShare: number): number | null =>
      agreement({
        truePositives: alarms.size * (1 - alarmShare),
        falsePositives: alarms.size * alarmShare,
        falseNegatives: misses.size * missShare,
        trueNegatives: misses.size * (1 - missShare),
      })[name];
    const value = at(alarms.share, misses.share);
    if (value === null) return null;
    const reach = (bound: keyof Interval): number =>
      Math.hypot(
        (at(alarms[bound], misses.share) ?? value) - value,
        (at(alarms.share, misses[bound]) ?? value) - value,
      );
    return { value, low: Math.max(least, value - reach("high")), high: Math.min(1, value + reach("low")) };
  };
  return { precision, recall: measure("recall", 0), f1: measure("f1", 0), kappa: measure("kappa", -1) };
}

/** Strata without labels are taken to be like the rest. Null when there are episodes but no labels. */
function errorShare(strata: readonly Stratum[]): ErrorShare | null {
  const size = sum(strata.map((stratum) => stratum.size));
  if (size === 0) return { share: 0, low: 0, high: 0, size };
  const seen = strata.filter(({ labelled }) => labelled > 0);
  if (seen.length === 0) return null;
  const covered = sum(seen.map((stratum) => stratum.size));
  const share = sum(seen.map((stratum) => stratum.size * (stratum.wrong / stratum.labelled))) / covered;
  const kishSize = covered ** 2 / sum(seen.map((stratum) => stratum.size ** 2 / stratum.labelled));
  return { share, size, ...exactInterval(share * kishSize, kishSize) };
}
