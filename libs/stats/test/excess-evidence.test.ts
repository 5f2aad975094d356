import { binomial } from "@mishap/test/support/binomial";
import { expect, test } from "vitest";
import { excessEvidence } from "../src/excess-evidence.ts";
import { fisherSize } from "../src/fisher-size.ts";
import { fisherExact, SIGNIFICANCE } from "../src/significance.ts";

/** Exactly, looking after every pair. */
function chanceOfReaching(level, firstRate, secondRate, pairs) {
  let reached = 0;
  let open = [[1]];
  for (let total = 1; total <= pairs; total++) {
    const before = (first, second) => open[first]?.[second] ?? 0;
    const counts = Array.from({ length: total + 1 }, (_, count) => count);
    open = counts.map((first) =>
      counts.map((second) => {
        const from = (own) => before(own, second) * (1 - secondRate) + before(own, second - 1) * secondRate;
        const chance = from(first) * (1 - firstRate) + from(first - 1) * firstRate;
        if (excessEvidence({ count: first, total }, { count: second, total }) < level) return chance;
        reached += chance;
        return 0;
      }),
    );
  }
  return reached;
}

test.each([2, 20])(
  "without an excess, the evidence reaches %i no more often than one time in so many",
  (level) => {
    for (const [first, second] of [
      [0.05, 0.05],
      [0.2, 0.2],
      [0.5, 0.5],
      [0.9, 0.9],
      [0.4, 0.5],
    ])
      expect(chanceOfReaching(level, first, second, 80)).toBeLessThanOrEqual(1 / level);
  },
);

test("with an excess, it gets there", () => {
  expect(chanceOfReaching(20, 0.7, 0.3, 80)).toBeGreaterThan(0.9);
});

test("a thousand trials a group neither overflow nor confuse it", () => {
  const of = (count) => ({ count, total: 1000 });
  expect(excessEvidence(of(510), of(500))).toBeLessThan(1);
  expect(excessEvidence(of(1000), of(0))).toBeGreaterThan(1e100);
});

test.each([
  [3, 3],
  [4, 4],
  [10, 10],
  [8, 10],
  [25, 21],
])("the size of Fisher's test for groups of %i and %i is its greatest error rate", (first, second) => {
  const errorAt = (rate) => {
    let error = 0;
    for (const [a, ofFirst] of binomial(first, rate).entries())
      for (const [b, ofSecond] of binomial(second, rate).entries())
        if (fisherExact({ count: a, total: first }, { count: b, total: second }) < SIGNIFICANCE)
          error += ofFirst * ofSecond;
    return error;
  };
  const greatest = Math.max(...Array.from({ length: 99 }, (_, index) => errorAt((index + 1) / 100)));
  expect(fisherSize(first, second)).toBeGreaterThanOrEqual(greatest);
  expect(fisherSize(first, second)).toBeLessThanOrEqual(greatest * 1.01);
});

test("even the largest groups leave some of the 5%", () => {
  expect(fisherSize(1000, 1000)).toBeLessThan(0.0495);
});
