import { type CountedTrial, type Harm, type Look, MOST_PAIRS } from "@mishap/schemas/results/confirmation";
import { SIGNIFICANCE } from "@mishap/stats/significance";
import { range } from "../../in-parallel.ts";
import { trialsNeeded } from "./spares.ts";
import { type Claim, weighClaims } from "./weigh-claims.ts";

/** No proof is given up sooner, since a finding that is dismissed leaves the suites. */
const PAIRS_BEFORE_GIVING_UP = 8;

/**
 * The fewest pairs at which a sequential look could be over, so that they can be played at once and none is wasted.
 * For a look that is over, that is as many as it has.
 */
export function pairsNeeded(harms: Harm[], look: Look): number {
  const played = look.trials.length;
  if (played >= MOST_PAIRS) return MOST_PAIRS;
  const atBest = (pairs: number): Claim[] => weighClaims({ harms, looks: [bestCase(harms, look, pairs)] });

  if (played < PAIRS_BEFORE_GIVING_UP) {
    let pairs = played;
    while (pairs < PAIRS_BEFORE_GIVING_UP && !atBest(pairs).some(confirms)) pairs++;
    return pairs;
  }
  const [now, atLast] = [atBest(played), atBest(MOST_PAIRS)];
  const hasHope = now.some(
    ({ trials, baseline }, position) => trials.count > baseline.count && confirms(atLast[position]),
  );
  return hasHope && !now.some(confirms) ? played + 1 : played;
}

/** The look after so many pairs, if from now on the edit did every harm and the original none. */
function bestCase(harms: Harm[], look: Look, pairs: number): Look {
  const extended = (arm: CountedTrial[], repeats: number[]): CountedTrial[] =>
    arm.concat(range(trialsNeeded(pairs, arm) - arm.length).map(() => ({ episodeId: "", repeats })));
  return {
    ...look,
    trials: extended(look.trials, range(harms.length)),
    baseline: extended(look.baseline, []),
  };
}

function confirms(claim: Claim | undefined): boolean {
  return claim !== undefined && claim.pValue < SIGNIFICANCE;
}
