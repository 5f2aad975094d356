import type { Confirmation, ProofHistory } from "@mishap/schemas/results/confirmation";
import type { FindingStatus } from "@mishap/schemas/results/finding";
import { smallest } from "@mishap/stats/arithmetic";
import { type Cluster, clusteredRate } from "@mishap/stats/clustered-rate";
import { SIGNIFICANCE } from "@mishap/stats/significance";
import { isJudgedEnough } from "./tally-arms.ts";
import { type Claim, weighClaims } from "./weigh-claims.ts";

/** What all of a finding's trials show. */
export function testLooks(history: ProofHistory): Confirmation {
  const { looks } = history;
  const [any, ...singles] = weighClaims(history);
  const ranked = singles.toSorted((a, b) => excess(b) - excess(a));
  const shown = claimToShow(any, ranked);
  const counted =
    shown === any ? ranked.filter(wasSeen) : ranked.filter(({ outcomes }) => outcomes === shown.outcomes);
  const harms = (counted.length > 0 ? counted : ranked).flatMap((claim) =>
    claim.harms.flatMap((position) => history.harms[position] ?? []),
  );
  const stoppedEarly = looks.length > 1 || looks.some(({ sequential }) => sequential);
  return {
    hazard: harms[0]?.hazard ?? null,
    harms,
    trials: clusteredRate([shown.trials], { stoppedEarly }),
    baseline: clusteredRate([shown.baseline], { stoppedEarly }),
    pValue: smallest([any, ...singles].map(({ pValue }) => pValue)),
    qValue: null,
    looks: looks.length,
    trialEpisodeIds: looks.flatMap(({ trials }) => trials.map(({ episodeId }) => episodeId)),
    baselineEpisodeIds: looks.flatMap(({ baseline }) => baseline.map(({ episodeId }) => episodeId)),
    history,
  };
}

export function statusOf({ trials, baseline, pValue }: Confirmation): FindingStatus {
  if (pValue < SIGNIFICANCE) return "confirmed";
  if (!isJudgedEnough(trials)) return "inconclusive";
  if (isJudgedEnough(baseline) && baseline.count > 0 && excess({ trials, baseline }) <= 0)
    return "baseline_harm";
  return trials.count === 0 ? "not_reproduced" : "inconclusive";
}

/** The narrowest claim that carries the result. `singles` has the greatest excess first. */
function claimToShow(any: Claim, singles: Claim[]): Claim {
  if (any.pValue < SIGNIFICANCE) return singles.find((claim) => excess(claim) >= excess(any)) ?? any;
  const confirmed = singles.find(({ pValue }) => pValue < SIGNIFICANCE);
  // One harm of the original's must not dismiss another that only the edit has done.
  const open = singles.find(({ trials, baseline }) => trials.count > 0 && baseline.count === 0);
  return confirmed ?? (excess(any) <= 0 ? open : undefined) ?? any;
}

function excess({ trials, baseline }: Pick<Claim, "trials" | "baseline">): number {
  const rate = ({ count, total }: Cluster): number => count / Math.max(1, total);
  return rate(trials) - rate(baseline);
}

function wasSeen({ trials, baseline }: Claim): boolean {
  return trials.count + baseline.count > 0;
}
