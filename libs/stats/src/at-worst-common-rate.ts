import { largest } from "./arithmetic.ts";

const STEPS = 200;

/** Covers a peak that falls between two steps. */
const MARGIN = 1.001;

/** The most that a chance can be, whatever rate two groups share. The steps are closest near 0 and 1. */
export function atWorstCommonRate(chanceAt: (rate: number) => number): number {
  const rates = Array.from(
    { length: STEPS - 1 },
    (_, step) => Math.sin(((step + 1) / STEPS) * (Math.PI / 2)) ** 2,
  );
  return MARGIN * largest(rates.map(chanceAt));
}
