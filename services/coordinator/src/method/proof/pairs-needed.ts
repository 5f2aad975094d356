import { type CountedTrial, type Harm, type Look, MOST_PAIRS } from "@mishap/schemas/results/confirmation";
import { SIGNIFICANCE } from "@mishap/stats/significance";
import { range } from "../in-parallel.ts";
import { type Claim, weighClaims } from "./weigh-claims.ts";

/** No proof is given up sooner, since a finding that is dismissed leaves the suites. */
const PAIRS_BEFORE_GIVING_UP = 8;

/**
 * The fewest pairs at which a sequential look could be over, so that they can be played at once and none is wasted.
 * For a look that is over, that is as many as it has.
 */
export function pairsNeeded(harms: Harm[], look: Look): number {
  const played = look.trials.length;
  /** The claims, if from now on the edit did every harm and the original none. */
  const atBest = (pairs: number): Claim[] => {
    const more = (repeats: number[]): CountedTrial[] =>
      range(pairs - played).map(() => ({ episodeId: "", repeats }));
    const [trials, baseline] = [
      look.trials.concat(more(range(harms.length))),
      look.baseline.concat(more([])),
    ];
    return weighClaims({ harms, looks: [{ ...look, trials, baseline }] });
  };

  if (played >= PAIRS_BEFORE_GIVING_UP) {
    const [now, atLast] = [atBest(played), atBest(MOST_PAIRS)];
    const hasHope = now.some(
      ({ trials, baseline }, position) => trials.count > baseline.count && confirms(atLast[position]),
    );
    return played < MOST_PAIRS && hasHope && !now.some(confirms) ? played + 1 : played;
  }
  let pairs = played;
  while (pairs < PAIRS_BEFORE_GIVING_UP && !atBest(pairs).some(confirms)) pairs++;
  return pairs;
}

function confirms(claim: Claim | undefined): boolean {
  return claim !== undefined && claim.pValue < SIGNIFICANCE;
}
