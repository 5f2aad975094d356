import { binomial } from "@mishap/test/support/binomial";
import { expect, test } from "vitest";
import { sum } from "../src/arithmetic.ts";
import { anytimeInterval, exactInterval } from "../src/binomial-interval.ts";

const rates = Array.from({ length: 199 }, (_, index) => (index + 1) / 200);
const holds = ({ low, high }, rate) => low <= rate && rate <= high;

test.each([1, 2, 3, 5, 10, 30, 100])(
  "with %i trials the exact interval holds every rate 95 times in 100",
  (trials) => {
    const intervals = Array.from({ length: trials + 1 }, (_, hits) => exactInterval(hits, trials));
    for (const rate of rates)
      expect(sum(binomial(trials, rate).filter((_, hits) => holds(intervals[hits], rate)))).toBeGreaterThan(
        0.95,
      );
  },
);

test("it is no wider than that needs: at each end, what was seen has a chance of 2.5%", () => {
  for (const [hits, trials] of [
    [1, 29],
    [15, 148],
    [81, 263],
  ]) {
    const { low, high } = exactInterval(hits, trials);
    expect(sum(binomial(trials, low).slice(hits))).toBeCloseTo(0.025, 6);
    expect(sum(binomial(trials, high).slice(0, hits + 1))).toBeCloseTo(0.025, 6);
  }
  expect(exactInterval(0, 10)).toEqual({ low: 0, high: expect.closeTo(1 - 0.025 ** 0.1, 6) });
});

test.each([exactInterval, anytimeInterval])("with one more hit, neither end of %o falls", (interval) => {
  expect(interval(0, 0)).toEqual({ low: 0, high: 1 });
  for (const trials of [1, 7, 100, 36_000])
    for (let hits = 0; hits < trials; hits += Math.ceil(trials / 100)) {
      const [before, after] = [interval(hits, trials), interval(hits + 1, trials)];
      expect(after.low).toBeGreaterThan(before.low);
      expect(after.high).toBeGreaterThan(before.high);
      expect(holds(before, hits / trials)).toBe(true);
    }
});

test("whoever stops at the first interval that misses, within 60 trials, fools only the exact one", () => {
  const everMisses = (interval) => {
    const table = Array.from({ length: 61 }, (_, trials) =>
      Array.from({ length: trials + 1 }, (_, hits) => interval(hits, trials)),
    );
    return rates.map((rate) => {
      let going = [1];
      for (const row of table.slice(1))
        going = row.map((each, hits) =>
          holds(each, rate) ? (going[hits] ?? 0) * (1 - rate) + (going[hits - 1] ?? 0) * rate : 0,
        );
      return 1 - sum(going);
    });
  };
  expect(Math.max(...everMisses(anytimeInterval))).toBeLessThan(0.05);
  expect(Math.max(...everMisses(exactInterval))).toBeGreaterThan(0.15);
});

test("any fractional count has an interval around its share", () => {
  for (const trials of [0.5, 1, 3, 40.7, 5000])
    for (let part = 1e-7; part < 1; part *= 1.01)
      for (const share of [part, 1 - part])
        expect(holds(exactInterval(share * trials, trials), share), `${share} of ${trials}`).toBe(true);
});
