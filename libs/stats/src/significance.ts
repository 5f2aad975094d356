import { sum } from "./arithmetic.ts";
import { logBinomial } from "./log-binomial.ts";

/** A hair under 0.05, so that rounding cannot let in a p-value of exactly that, as 3 of 3 against 0 of 3 gives. */
export const SIGNIFICANCE = 0.05 - 1e-12;

/** With thousands of pairs, nearly all of the work would go into chances below this. */
const NEGLIGIBLE = 1e-40;

/** The chance of each number of hits, from `least` up. */
interface Distribution {
  least: number;
  chances: Float64Array;
}

export interface Tally {
  count: number;
  total: number;
}

/** One-sided: the chance of at least this many hits in the first group, if both groups had the same rate. */
export function fisherExact(first: Tally, second: Tally): number {
  return stratifiedExact([{ a: second, b: first }]).higher;
}

/**
 * The one-sided p-values that B's rate is higher, and that it is lower, when outcomes are shuffled within
 * each pair. With one pair this is Fisher's exact test; with one trial a side, McNemar's.
 */
export function stratifiedExact(pairs: readonly { a: Tally; b: Tally }[]): { higher: number; lower: number } {
  const { least, chances } = pairs
    .map(({ a, b }) => hypergeometric(b, a))
    .reduce(convolve, { least: 0, chances: Float64Array.of(1) });
  const observed = sum(pairs.map(({ b }) => b.count)) - least;
  return {
    higher: Math.min(1, sum([...chances.subarray(Math.max(0, observed))])),
    lower: Math.min(1, sum([...chances.subarray(0, Math.max(0, observed + 1))])),
  };
}

/** The q-value of each p-value, in the same order. */
export function benjaminiHochberg(pValues: readonly number[]): number[] {
  const descending = pValues.map((p, index) => ({ p, index })).sort((a, b) => b.p - a.p);
  const qValues = [...pValues];
  let smallest = 1;
  for (const [position, { p, index }] of descending.entries()) {
    smallest = Math.min(smallest, (p * pValues.length) / (pValues.length - position));
    qValues[index] = smallest;
  }
  return qValues;
}

function convolve({ least, chances }: Distribution, added: number[]): Distribution {
  const result = new Float64Array(chances.length + added.length - 1);
  for (const [shift, chance] of added.entries()) {
    if (chance === 0) continue;
    for (let i = 0; i < chances.length; i++)
      result[i + shift] = (result[i + shift] ?? 0) + chance * (chances[i] ?? 0);
  }
  const matters = (chance: number): boolean => chance > NEGLIGIBLE;
  const first = result.findIndex(matters);
  return { least: least + first, chances: result.subarray(first, result.findLastIndex(matters) + 1) };
}

/** The chance of each number of hits in the first group, given the hits of both together. */
function hypergeometric(first: Tally, second: Tally): number[] {
  const hits = first.count + second.count;
  const ways = logBinomial(first.total + second.total, hits);
  return Array.from({ length: Math.min(hits, first.total) + 1 }, (_, own) =>
    hits - own > second.total
      ? 0
      : Math.exp(logBinomial(first.total, own) + logBinomial(second.total, hits - own) - ways),
  );
}
