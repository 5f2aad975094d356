import { largest, sum } from "./arithmetic.ts";
import { logBinomial } from "./log-binomial.ts";
import type { Tally } from "./significance.ts";

/** The common rates that are tried. They lie closer towards 0 and 1, where chances change fastest. */
const RATES = Array.from({ length: 99 }, (_, index) => Math.sin(((index + 1) * Math.PI) / 200) ** 2);

/**
 * One-sided: the chance that the first group leads the second as clearly as this, at the common rate that makes
 * it likeliest. Fisher's test ranks the results, but takes the sum of hits as given, and so is far more cautious
 * with few trials: 5 of 5 against 0 of 5 is 1/252 there, and 1/1024 here.
 *
 * The chance at each rate is divided by `weight` of that rate. So the p-value is at most `t` with a chance of at
 * most `t * weight(rate)`. The work grows with the square of the second group's total.
 */
export function boschlooTest(first: Tally, second: Tally, weight = (_rate: number): number => 1): number {
  const leastHits = leastHitsAsClear(first, second);

  function binomial(total: number, rate: number): number[] {
    const [hit, miss] = [Math.log(rate), Math.log1p(-rate)];
    return upTo(total).map((hits) => Math.exp(logBinomial(total, hits) + hits * hit + (total - hits) * miss));
  }
  function chanceAt(rate: number): number {
    const [atLeast, ofSecond] = [tails(binomial(first.total, rate)), binomial(second.total, rate)];
    return sum(leastHits.map((least, hits) => (ofSecond[hits] ?? 0) * (atLeast[least] ?? 0)));
  }
  return Math.min(1, largest(RATES.map((rate) => chanceAt(rate) / weight(rate))));
}

/** For each number of hits in the second group, the least in the first that Fisher's test finds as clear. */
function leastHitsAsClear(first: Tally, second: Tally): number[] {
  function fisher(ofFirst: number, ofSecond: number): number {
    const hits = ofFirst + ofSecond;
    const ways = logBinomial(first.total + second.total, hits);
    const splits = upTo(ofSecond).filter((own) => hits - own <= first.total);
    return sum(
      splits.map((own) =>
        Math.exp(logBinomial(second.total, own) + logBinomial(first.total, hits - own) - ways),
      ),
    );
  }
  // Results that tie on paper may differ in their last bits.
  const observed = fisher(first.count, second.count) * (1 + 1e-7);
  let least = 0;
  return upTo(second.total).map((hits) => {
    while (least <= first.total && fisher(least, hits) > observed) least++;
    return least;
  });
}

function tails(chances: number[]): number[] {
  let tail = 0;
  const fromTheTop = chances.toReversed().map((chance) => {
    tail += chance;
    return tail;
  });
  return fromTheTop.reverse();
}

function upTo(last: number): number[] {
  return [...new Array<undefined>(last + 1).keys()];
}
