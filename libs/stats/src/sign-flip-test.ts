import { sum } from "./arithmetic.ts";

const MOST_TO_ENUMERATE = 16;
const DRAWS = 20_000;
const ROUNDING = 1e-9;

/** Fisher's paired permutation test, two-sided. Exact up to 16 differences that are not zero; seeded beyond. */
export function signFlipTest(differences: readonly number[]): number {
  const moved = differences.filter((difference) => Math.abs(difference) > ROUNDING);
  const observed = Math.abs(sum(moved));
  const countExtreme = (totals: number[]): number =>
    totals.filter((total) => Math.abs(total) >= observed - ROUNDING).length;

  if (moved.length <= MOST_TO_ENUMERATE) {
    let totals = [0];
    for (const each of moved) totals = totals.flatMap((total) => [total + each, total - each]);
    return countExtreme(totals) / totals.length;
  }
  const random = seededRandom(1);
  const totals = Array.from({ length: DRAWS }, () =>
    moved.reduce((total, each) => total + (random() < 0.5 ? each : -each), 0),
  );
  // The observed signs are one of the draws, so that p is never zero.
  return (countExtreme(totals) + 1) / (DRAWS + 1);
}

/** Mulberry32: numbers in [0, 1) that are the same for the same seed. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
