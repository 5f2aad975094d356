import { binomial } from "@mishap/test/support/binomial";
import { expect, test } from "vitest";
import { sum } from "../src/arithmetic.ts";
import { boschlooTest } from "../src/boschloo-test.ts";

// The values are those of SciPy's `boschloo_exact`, with the alternative "greater".
test.each([
  [5, 5, 0, 5, 0.00097656],
  [4, 10, 0, 10, 0.021095],
  [17, 20, 0, 3, 0.0035546],
  [9, 12, 2, 7, 0.030896],
  [40, 60, 15, 40, 0.0021704],
])("%i of %i against %i of %i has p = %f", (count, total, others, ofOthers, pValue) => {
  expect(boschlooTest({ count, total }, { count: others, total: ofOthers }) / pValue).toBeCloseTo(1, 2);
});

test.each([
  [5, 5],
  [20, 3],
  [2, 12],
])(
  "with %i and %i trials of one rate, p is at most t with a chance of at most t times the weight",
  (first, second) => {
    const weight = (rate: number): number => 1 - rate ** second - (1 - rate) ** second;
    const pValues = binomial(first, 0.5).map((_, count) =>
      binomial(second, 0.5).map((_, others) =>
        boschlooTest({ count, total: first }, { count: others, total: second }, weight),
      ),
    );
    for (const rate of [0.001, 0.03, 0.1, 0.27, 0.5, 0.66, 0.83, 0.91, 0.99])
      for (const level of [0.001, 0.005, 0.021, 0.05]) {
        const chances = binomial(first, rate).flatMap((own, count) =>
          binomial(second, rate).map((other, others) => (pValues[count][others] <= level ? own * other : 0)),
        );
        expect(sum(chances)).toBeLessThanOrEqual(level * weight(rate));
      }
  },
);
