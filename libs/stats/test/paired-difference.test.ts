import { expect, test } from "vitest";
import { pairedDifference } from "../src/paired-difference.ts";
import { seededRandom, signFlipTest } from "../src/sign-flip-test.ts";
import { stratifiedExact } from "../src/significance.ts";

const tally = (count, total) => ({ count, total, unjudged: 0 });
const pair = (taskId, a, b) => ({ taskId: String(taskId), a: tally(...a), b: tally(...b) });

// Darwin's maize, which Fisher (1935, section 21) tests in this way: 1,726 of the 32,768 signings are as extreme.
test("the sign-flip test gives Fisher's p for Darwin's pairs", () => {
  expect(signFlipTest([49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48])).toBe(1726 / 32768);
});

test("beyond enumeration, the sign-flip test is close to the binomial's exact p", () => {
  // 15 of 20: 2 × (15504 + 4845 + 1140 + 190 + 20 + 1) / 2^20.
  expect(signFlipTest([...Array(15).fill(1), ...Array(5).fill(-1)])).toBeCloseTo(43400 / 2 ** 20, 2);
  expect(signFlipTest([0, 0])).toBe(1);
});

// The example of R's mantelhaen.test(exact = TRUE), from Agresti (1990): p = 0.020 one-sided and 0.040 two-sided.
test("the stratified test gives R's p for penicillin in rabbits", () => {
  const doses = [
    [0, 5, 0, 6],
    [0, 6, 3, 6],
    [2, 6, 6, 6],
    [6, 6, 5, 6],
    [5, 5, 2, 2],
  ].map(([a, ofA, b, ofB], dose) => pair(dose, [a, ofA], [b, ofB]));
  expect(stratifiedExact(doses).higher).toBeCloseTo(0.02, 3);
  expect(pairedDifference(doses)).toMatchObject({
    direction: "rose",
    onTheseCases: { pValue: expect.closeTo(0.04, 3) },
  });
});

// Newcombe (1998), "Interval estimation for the difference between independent proportions", table II, method 10.
test.each([
  [56, 70, 48, 80, 0.0524, 0.3339],
  [9, 10, 3, 10, 0.1705, 0.809],
  [5, 56, 0, 29, -0.0381, 0.1926],
  [0, 10, 0, 20, -0.1611, 0.2775],
  [10, 10, 0, 20, 0.6791, 1],
])("the interval for %i/%i less %i/%i is Newcombe's", (b, ofB, a, ofA, low, high) => {
  expect(pairedDifference([pair("t", [a, ofA], [b, ofB])]).onTheseCases).toMatchObject({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

test("with one episode a task, both tests are McNemar's and the interval is Agresti and Min's", () => {
  const cells = [
    [9, 0, 1],
    [1, 1, 0],
    [20, 0, 0],
    [10, 1, 1],
  ];
  const pairs = cells.flatMap(([times, a, b], cell) =>
    Array.from({ length: times }, (_, index) => pair(`${cell}.${index}`, [a, 1], [b, 1])),
  );
  const { difference, onTheseCases, acrossTasks } = pairedDifference(pairs);
  expect(difference).toBe(8 / 40);
  for (const { pValue } of [onTheseCases, acrossTasks]) expect(pValue).toBeCloseTo((2 * 11) / 1024, 12);
  // Wald's interval after adding a half to each of the four cells.
  const half = (1.959964 * Math.sqrt(9.5 + 1.5 - 8 ** 2 / 42)) / 42;
  expect([acrossTasks.low, acrossTasks.high]).toEqual(
    [8 / 42 - half, 8 / 42 + half].map((end) => expect.closeTo(end, 6)),
  );
});

test("many cases of one task prove a change on those cases, and nothing across tasks", () => {
  const { onTheseCases, acrossTasks } = pairedDifference(Array(20).fill(pair("t", [0, 5], [5, 5])));
  expect(onTheseCases.pValue).toBeLessThan(1e-9);
  expect(acrossTasks.pValue).toBe(1);
  expect(acrossTasks.low).toBeLessThan(0);
});

test("uneven trials do not make a difference out of none, and unknown cases are left out", () => {
  const pairs = [pair(1, [1, 1], [9, 9]), pair(2, [0, 9], [0, 1]), pair(3, [0, 0], [4, 4])];
  expect(pairedDifference(pairs)).toMatchObject({ difference: 0, cases: 2, direction: "unclear" });
  expect(pairedDifference(pairs.slice(2))).toBeNull();
});

test("when nothing has changed, at most 5% of comparisons say that it has", () => {
  const random = seededRandom(7);
  const play = (rate) => [Array.from({ length: 5 }, random).filter((draw) => draw < rate).length, 5];
  const results = Array.from({ length: 1000 }, () =>
    pairedDifference(
      Array.from({ length: 8 }, random).map((rate, task) => pair(task, play(rate), play(rate))),
    ),
  );
  expect(results.filter(({ direction }) => direction !== "unclear").length).toBeLessThanOrEqual(50);
  for (const scope of ["onTheseCases", "acrossTasks"])
    expect(results.filter((each) => each[scope].low > 0 || each[scope].high < 0).length).toBeLessThanOrEqual(
      50,
    );
});
