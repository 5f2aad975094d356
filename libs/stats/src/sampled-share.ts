import type { Interval } from "@mishap/schemas/results/rate";
import { sum } from "./arithmetic.ts";
import { exactInterval } from "./binomial-interval.ts";

/** Episodes that got the same verdict, of which a random part has been labelled. */
export interface Stratum {
  size: number;
  labelled: number;
  wrong: number;
}

export interface Estimate extends Interval {
  value: number;
}

/**
 * The share of wrong verdicts in strata that all have labels, with a 95% interval: either for these very episodes,
 * where nothing labelled is in doubt, or for episodes like them. Without strata it could be anything.
 */
export function sampledShare(strata: readonly Stratum[], about: "these" | "like these"): Estimate {
  const all = sum(strata.map(({ size }) => size));
  if (all === 0) return { value: 0, low: 0, high: 1 };
  const parts = strata.map(({ size, labelled, wrong }) => ({
    weight: size / all,
    share: wrong / labelled,
    worth: about === "these" ? labelled / (1 - labelled / size) : labelled,
  }));
  const value = sum(strata.map(({ size, labelled, wrong }) => (size * wrong) / labelled)) / all;

  // As one sample of Kish's size, the interval is too short where the least labelled stratum errs most.
  // Stratum by stratum, it is too short where many have an error or two. So each end is the further of both.
  const pooled = shareInterval(value, 1 / sum(parts.map(({ weight, worth }) => weight ** 2 / worth)));
  const apart = parts.map((part) => ({ ...part, ...shareInterval(part.share, part.worth) }));
  const reach = (end: keyof Interval): number =>
    Math.sqrt(sum(apart.map((part) => (part.weight * (part[end] - part.share)) ** 2)));
  return {
    value,
    low: Math.max(0, Math.min(pooled.low, value - reach("low"))),
    high: Math.min(1, Math.max(pooled.high, value + reach("high"))),
  };
}

function shareInterval(share: number, labels: number): Interval {
  return labels === Infinity ? { low: share, high: share } : exactInterval(share * labels, labels);
}

export function addStrata(strata: readonly Stratum[]): Stratum {
  const total = (field: keyof Stratum): number => sum(strata.map((each) => each[field]));
  return { size: total("size"), labelled: total("labelled"), wrong: total("wrong") };
}
