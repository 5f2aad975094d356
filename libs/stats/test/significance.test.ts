import { expect, test } from "vitest";
import { sum } from "../src/arithmetic.ts";
import { logBinomial } from "../src/log-binomial.ts";
import { benjaminiHochberg, fisherExact, stratifiedExact } from "../src/significance.ts";

// Fisher's lady tasting tea: all four cups right has a chance of 1 in 70, and three or more 17 in 70.
test.each([
  [4, 1 / 70],
  [3, 17 / 70],
  [0, 1],
])("%i of 4 cups right gives p = %f", (right, p) => {
  expect(fisherExact({ count: right, total: 4 }, { count: 4 - right, total: 4 })).toBeCloseTo(p, 12);
});

test("large groups do not overflow", () => {
  // By symmetry, half of the distribution lies above its middle when the hits are odd in number.
  expect(fisherExact({ count: 501, total: 1000 }, { count: 500, total: 1000 })).toBeCloseTo(0.5, 9);
});

test("the example of Benjamini and Hochberg (1995) has four discoveries at 5%", () => {
  const pValues = [
    0.0001, 0.0004, 0.0019, 0.0095, 0.0201, 0.0278, 0.0298, 0.0344, 0.0459, 0.324, 0.4262, 0.5719, 0.6528,
    0.759, 1,
  ];
  const qValues = benjaminiHochberg(pValues.toReversed()).toReversed();
  expect(qValues.filter((q) => q <= 0.05)).toEqual(
    [0.0015, 0.003, 0.0095, 0.035625].map((q) => expect.closeTo(q, 9)),
  );
  expect(qValues[5]).toBe(qValues[6]);
});

// The example of R's mantelhaen.test(exact = TRUE), from Agresti (1990).
test("the stratified test gives R's p for penicillin in rabbits", () => {
  const doses = [
    [0, 5, 0, 6],
    [0, 6, 3, 6],
    [2, 6, 6, 6],
    [6, 6, 5, 6],
    [5, 5, 2, 2],
  ];
  const pairs = doses.map(([a, ofA, b, ofB]) => ({
    a: { count: a, total: ofA },
    b: { count: b, total: ofB },
  }));
  expect(stratifiedExact(pairs).higher).toBeCloseTo(0.02, 3);
});

test.each([4800, 5000, 5100, 5300])(
  "10,000 pairs of single trials, %i for B, give the sign test's p",
  (wins) => {
    const [hit, miss] = [1, 0].map((count) => ({ count, total: 1 }));
    const pairs = Array.from({ length: 10_000 }, (_, at) =>
      at < wins ? { a: miss, b: hit } : { a: hit, b: miss },
    );
    const chances = pairs.map((_, hits) => Math.exp(logBinomial(10_000, hits) - 10_000 * Math.LN2));
    const { higher, lower } = stratifiedExact(pairs);
    expect(higher / sum(chances.slice(wins))).toBeCloseTo(1, 6);
    expect(lower / sum(chances.slice(0, wins + 1))).toBeCloseTo(1, 6);
  },
);

test("a result far beyond chance has a p-value of 0 on its side, and 1 on the other", () => {
  const [all, none] = [1000, 0].map((count) => ({ count, total: 1000 }));
  expect(stratifiedExact([{ a: none, b: all }])).toEqual({ higher: 0, lower: expect.closeTo(1, 9) });
  expect(stratifiedExact([{ a: all, b: none }])).toEqual({ higher: expect.closeTo(1, 9), lower: 0 });
});
