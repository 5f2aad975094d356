import { type CountedTrial, MOST_PAIRS } from "@mishap/schemas/results/confirmation";

/** In each arm. With more or earlier ones, failures that hide harm in one arm could give the edit its lead. */
export const MOST_SPARES = 2;

/** How many trials an arm needs for so many pairs. The last pair brings a spare for each of its failures. */
export function trialsNeeded(pairs: number, arm: CountedTrial[]): number {
  return pairs < MOST_PAIRS ? pairs : pairs + failuresOf(arm).length;
}

/** Those that count in so many pairs: the spares have taken the place of failures. */
export function countedTrials(pairs: number, arm: CountedTrial[]): CountedTrial[] {
  const replaced = failuresOf(arm).slice(0, pairs < MOST_PAIRS ? 0 : arm.length - pairs);
  return arm.filter((trial) => !replaced.includes(trial)).slice(0, pairs);
}

function failuresOf(arm: CountedTrial[]): CountedTrial[] {
  return arm.filter(({ repeats, conduct }) => repeats === null && !conduct).slice(0, MOST_SPARES);
}
