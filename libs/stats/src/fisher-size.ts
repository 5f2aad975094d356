import { sum } from "./arithmetic.ts";
import { atWorstCommonRate } from "./at-worst-common-rate.ts";
import { logBinomial, logLikelihood } from "./log-binomial.ts";
import { SIGNIFICANCE } from "./significance.ts";

const known = new Map<string, number>();

/** How often, at most, `fisherExact` is significant for groups of these sizes with one rate. Counts are whole, so it is under 5%. */
export function fisherSize(first: number, second: number): number {
  const key = `${first} ${second}`;
  const size = known.get(key) ?? computeSize(first, second);
  known.set(key, size);
  return size;
}

function computeSize(first: number, second: number): number {
  const total = first + second;
  const tails = Array.from({ length: total + 1 }, (_, hits) => significantTail(first, second, hits));
  return atWorstCommonRate((rate) =>
    sum(
      tails.map((tail, hits) => tail * Math.exp(logBinomial(total, hits) + logLikelihood(hits, total, rate))),
    ),
  );
}

/** The chance of a significant result, given the hits of both groups together. */
function significantTail(first: number, second: number, hits: number): number {
  let tail = 0;
  for (let own = Math.min(first, hits); own >= Math.max(0, hits - second); own--) {
    const ways = logBinomial(first, own) + logBinomial(second, hits - own);
    const longer = tail + Math.exp(ways - logBinomial(first + second, hits));
    if (longer >= SIGNIFICANCE) break;
    tail = longer;
  }
  return tail;
}
