import { logBinomial, logLikelihood } from "./log-binomial.ts";
import type { Tally } from "./significance.ts";

/** Any bets would be valid. These are quickest to see a first group that always hits, or a second that never does. */
const BET_ON_ALWAYS = 1 / 3;
const BET_ON_NEVER = 2 / 3;

/**
 * An e-value for "the first group's rate is higher": how much likelier the outcomes are with a rate for each group
 * than with the best common rate. If it is not higher, the chance that this ever reaches `x` is at most `1 / x`,
 * however many trials are added and whenever one stops (Ville's inequality).
 */
export function excessEvidence(first: Tally, second: Tally): number {
  if (first.count * second.total <= second.count * first.total) return 0;
  const [count, total] = [first.count + second.count, first.total + second.total];
  return Math.exp(
    logMixture(first, BET_ON_ALWAYS, first.count === first.total) +
      logMixture(second, BET_ON_NEVER, second.count === 0) -
      logLikelihood(count, total, count / total),
  );
}

/** The likelihood, with `bet` on a rate of exactly 0 or 1 and the rest spread evenly over all rates. */
function logMixture({ count, total }: Tally, bet: number, betHolds: boolean): number {
  const spread = Math.log((1 - bet) / (total + 1)) - logBinomial(total, count);
  return betHolds ? Math.log(bet + Math.exp(spread)) : spread;
}
