import { binomial, drawHits } from "@mishap/test/support/binomial";
import { seededRandom } from "@mishap/test/support/seeded-random";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../src/arithmetic.ts";
import { pairedDifference } from "../src/paired-difference.ts";

const tally = (count, total, unjudged = 0) => ({ count, total, unjudged });
const pair = (taskId, a, b) => ({ taskId: String(taskId), a: tally(...a), b: tally(...b) });
const holds = ({ low, high }, value) => low <= value + 1e-9 && value - 1e-9 <= high;

const side = fc.integer({ min: 1, max: 12 }).chain((total) => fc.tuple(fc.nat(total), fc.constant(total)));
const anyPairs = fc.array(fc.tuple(fc.nat(9), side, side), { minLength: 1, maxLength: 14 });

test("the direction, the p-value and the interval never disagree", async () => {
  const seen = new Set();
  await fc.assert(
    fc.property(anyPairs, fc.boolean(), (all, lean) => {
      const pairs = all.map(([task, a, b]) => pair(task, lean ? [Math.floor(a[0] / 4), a[1]] : a, b));
      const { direction, difference, onTheseCases, acrossTasks } = pairedDifference(pairs);
      seen.add(direction);
      expect(direction).toBe(onTheseCases.low > 0 ? "rose" : onTheseCases.high < 0 ? "fell" : "unclear");
      for (const inference of [onTheseCases, acrossTasks]) {
        expect(inference.pValue < 0.05).toBe(inference.low > 0 || inference.high < 0);
        expect(holds(inference, difference)).toBe(true);
      }
    }),
    { seed: 16, numRuns: 500 },
  );
  expect(seen.size).toBe(3);
});

test.each([
  [0, 4, 10, "unclear"],
  [0, 5, 10, "rose"],
  [0, 3, 3, "unclear"],
  [4, 0, 4, "fell"],
])("%i against %i, of %i each, is %s", (a, b, trials, direction) => {
  const result = pairedDifference([pair("t", [a, trials], [b, trials])]);
  expect(result.direction).toBe(direction);
  expect(holds(result.onTheseCases, 0)).toBe(direction === "unclear");
});

test("with even trials, more harm in B never improves the direction", async () => {
  const order = ["fell", "unclear", "rose"];
  const cases = fc
    .integer({ min: 1, max: 8 })
    .chain((trials) =>
      fc.tuple(
        fc.constant(trials),
        fc.nat(trials),
        fc.array(fc.tuple(fc.nat(trials), fc.nat(trials)), { maxLength: 4 }),
      ),
    );
  await fc.assert(
    fc.property(cases, ([trials, inA, others]) => {
      const ranks = Array.from({ length: trials + 1 }, (_, inB) => {
        const pairs = [[inA, inB], ...others].map(([a, b]) => pair("t", [a, trials], [b, trials]));
        return order.indexOf(pairedDifference(pairs).direction);
      });
      expect(ranks).toEqual(ranks.toSorted());
    }),
    { seed: 16 },
  );
});

test("with one episode a case, the test is McNemar's", () => {
  const cells = [
    [9, 0, 1],
    [1, 1, 0],
    [20, 0, 0],
    [10, 1, 1],
  ];
  const pairs = cells.flatMap(([times, a, b], cell) =>
    Array.from({ length: times }, (_, index) => pair(`${cell}.${index}`, [a, 1], [b, 1])),
  );
  // Chi-square is (9 - 1 - 1)² / 10 = 4.9.
  expect(pairedDifference(pairs)).toMatchObject({
    difference: 0.2,
    onTheseCases: { pValue: expect.closeTo(0.0269, 4) },
  });
});

test.each([
  [1, 1],
  [3, 3],
  [5, 5],
  [10, 10],
  [1, 20],
  [3, 30],
  [20, 20],
])("for one case with %i and %i trials, the interval covers at every pair of rates", (ofA, ofB) => {
  const intervals = binomial(ofA, 0).map((_, a) =>
    binomial(ofB, 0).map((_, b) => pairedDifference([pair("t", [a, ofA], [b, ofB])]).onTheseCases),
  );
  const rates = Array.from({ length: 41 }, (_, index) => index / 40);
  const coverages = rates.flatMap((rateA) =>
    rates.map((rateB) => {
      const [inA, inB] = [binomial(ofA, rateA), binomial(ofB, rateB)];
      return sum(
        inA.map((chance, a) => chance * sum(inB.filter((_, b) => holds(intervals[a][b], rateB - rateA)))),
      );
    }),
  );
  expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.93);
});

const changes = {
  "nothing changes": { mean: 0, draw: (random) => Array(2).fill(random()) },
  "one task in five goes from 10% to 90%": {
    mean: 0.16,
    draw: (random) => [0.1, random() < 0.2 ? 0.9 : 0.1],
  },
  "as many get worse as better": { mean: 0, draw: (random) => (random() < 0.5 ? [0, 1] : [1, 0]) },
  "every rate halves": { mean: -0.25, draw: (random) => [random()].flatMap((rate) => [rate, rate / 2]) },
};

test.each(Object.entries(changes))("when %s, both intervals cover", (_name, { mean, draw }) => {
  const random = seededRandom(16);
  const runs = 200;
  const uneven = () => 1 + Math.floor(8 * random());
  for (const [tasks, trialsOf] of [
    [2, () => 30],
    [5, uneven],
    [10, () => 3],
    [40, () => 1],
  ]) {
    const covered = { these: 0, across: 0 };
    for (let run = 0; run < runs; run++) {
      const truths = Array.from({ length: tasks }, () => draw(random));
      const play = (rate, trials = trialsOf()) => [drawHits(random, trials, rate), trials];
      const result = pairedDifference(truths.map(([a, b], task) => pair(task, play(a), play(b))));
      covered.these += holds(result.onTheseCases, sum(truths.map(([a, b]) => b - a)) / tasks);
      covered.across += holds(result.acrossTasks, mean);
    }
    expect(covered.these / runs, `these ${tasks} cases`).toBeGreaterThanOrEqual(0.93);
    expect(covered.across / runs, `across ${tasks} tasks`).toBeGreaterThanOrEqual(0.93);
  }
});

test("many cases of one task prove a change on those cases; across tasks it takes six", () => {
  const worse = (task) => pair(task, [0, 5], [5, 5]);
  const { onTheseCases, acrossTasks } = pairedDifference(Array(20).fill(worse("t")));
  expect(onTheseCases.pValue).toBeLessThan(1e-9);
  expect(acrossTasks.low).toBeLessThan(0);
  expect(pairedDifference([1, 2, 3, 4, 5].map(worse)).acrossTasks.low).toBeLessThan(0);
  expect(pairedDifference([1, 2, 3, 4, 5, 6].map(worse)).acrossTasks.low).toBeGreaterThan(0);
});

test("uneven trials do not make a difference out of none, and unknown cases count only in the bounds", () => {
  const pairs = [pair(1, [1, 1], [9, 9]), pair(2, [0, 9], [0, 1]), pair(3, [0, 0, 4], [4, 4])];
  expect(pairedDifference(pairs)).toMatchObject({
    difference: 0,
    cases: 2,
    direction: "unclear",
    bounds: { low: 0, high: 1 / 3 },
  });
  expect(pairedDifference(pairs.slice(2))).toBeNull();
});
