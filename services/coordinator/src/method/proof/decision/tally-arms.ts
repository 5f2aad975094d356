import type { CountedTrial, Look } from "@mishap/schemas/results/confirmation";
import type { Cluster } from "@mishap/stats/clustered-rate";
import type { Tally } from "@mishap/stats/significance";

/** The share of an arm that must be judged for its rate to be taken as it is. */
const ENOUGH_JUDGED = 0.8;

export type Arms = Pick<Look, "trials" | "baseline">;

/** The hits with the edit, and those without it. A hit repeats any of `harms`. */
export function tallyArms(looks: Arms[], harms: number[]): [Cluster, Cluster] {
  const tally = (arm: keyof Arms): Cluster => {
    const outcomes = looks.flatMap((look) => look[arm]).map((trial) => isHit(trial, harms));
    const unjudged = outcomes.filter((hit) => hit === null).length;
    return { count: outcomes.filter(Boolean).length, total: outcomes.length - unjudged, unjudged };
  };
  return [tally("trials"), tally("baseline")];
}

export function isHit({ repeats }: CountedTrial, harms: number[]): boolean | null {
  return repeats === null ? null : repeats.some((harm) => harms.includes(harm));
}

export function isJudgedEnough({ total, unjudged }: Cluster): boolean {
  return total > 0 && total >= ENOUGH_JUDGED * (total + unjudged);
}

/** Failures are not random, so where there are many a test must hold however they would have ended. */
export function guarded([trials, baseline]: [Cluster, Cluster]): [Tally, Tally] {
  if (isJudgedEnough(trials) && isJudgedEnough(baseline)) return [trials, baseline];
  return [
    { count: trials.count, total: trials.total + trials.unjudged },
    { count: baseline.count + baseline.unjudged, total: baseline.total + baseline.unjudged },
  ];
}
