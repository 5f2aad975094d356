import { drawHits } from "@mishap/test/support/binomial";
import { onceEach } from "@mishap/test/support/once-each";
import { seededRandom } from "@mishap/test/support/seeded-random";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sum } from "../src/arithmetic.ts";
import { anytimeInterval, exactInterval } from "../src/binomial-interval.ts";
import { clusteredRate, rateByTask } from "../src/clustered-rate.ts";
import { chanceOfMean } from "../src/mean-over-tasks.ts";

const RUNS = 300;
const tasks = (counts, total) => counts.map((count) => ({ count, total, unjudged: 0 }));
const holds = ({ low, high }, rate) => low <= rate && rate <= high;
const twoKinds = (share, rare, usual) => ({
  mean: share * rare + (1 - share) * usual,
  draw: (random) => (random() < share ? rare : usual),
});

const populations = {
  "a fifth harm at 90%, the rest at 10%": twoKinds(0.2, 0.9, 0.1),
  "one in twenty always harms, the rest never": twoKinds(0.05, 1, 0),
  "half always harm, half never": twoKinds(0.5, 1, 0),
  "one in ten never harms, the rest at 80%": twoKinds(0.1, 0, 0.8),
  "all harm at 30%": twoKinds(1, 0.3, 0),
  "their rates are spread evenly": { mean: 0.5, draw: (random) => random() },
};
const sizes = {
  "30 episodes": () => 30,
  "3 episodes": () => 3,
  "1 to 40 episodes": (random) => 1 + Math.floor(40 * random() ** 3),
};

/** Small jobs often come out alike. */
const rateOfDraw = onceEach(clusteredRate);
const inOrder = (a, b) => a.total - b.total || a.count - b.count;

describe.each(Object.entries(populations))("of tasks where %s", (_name, { mean, draw }) => {
  test.each(Object.entries(sizes))("with %s each, both intervals cover", (_sizes, sizeOf) => {
    const random = seededRandom(16);
    for (const number of [2, 3, 5, 10, 30]) {
      const covered = { like: 0, these: 0 };
      for (let run = 0; run < RUNS; run++) {
        const drawn = Array.from({ length: number }, () => ({ truth: draw(random), total: sizeOf(random) }));
        const rate = rateOfDraw(
          drawn
            .map(({ truth, total }) => ({ count: drawHits(random, total, truth), total, unjudged: 0 }))
            .sort(inOrder),
        );
        covered.like += holds(rate, mean);
        covered.these += holds(
          rate.onTheseTasks,
          sum(drawn.map(({ truth, total }) => truth * total)) / rate.total,
        );
      }
      expect(covered.like / RUNS, `${number} tasks like them`).toBeGreaterThanOrEqual(0.93);
      expect(covered.these / RUNS, `these ${number} tasks`).toBeGreaterThanOrEqual(0.93);
    }
  });
});

test("tasks that agree do not count as independent episodes", () => {
  const rate = clusteredRate(tasks([3, 3], 30));
  expect(rate.onTheseTasks).toEqual(exactInterval(6, 60));
  expect(rate.high).toBeGreaterThan(0.8);
});

test("many tasks that are alike give a narrow interval, and tasks that always or never harm count once each", () => {
  const { low, high } = clusteredRate(tasks(Array(100).fill(9), 30));
  expect(high - low).toBeLessThan(0.05);
  const once = exactInterval(3, 10);
  expect(clusteredRate(tasks([30, 30, 30, 0, 0, 0, 0, 0, 0, 0], 30))).toMatchObject({
    tasks: 10,
    low: expect.closeTo(once.low, 2),
    high: expect.closeTo(once.high, 2),
  });
});

test("the saddlepoint's p-value is within a tenth of the exact one", async () => {
  // Varsi's recurrence for the part of a simplex that lies above a plane.
  const exact = (heights) => {
    const above = heights.filter((height) => height > 0);
    const parts = [1, ...above.map(() => 0)];
    for (const below of heights.filter((height) => height <= 0))
      for (const [index, height] of above.entries())
        parts[index + 1] = (height * parts[index + 1] - below * parts[index]) / (height - below);
    return 1 - parts.at(-1);
  };
  const counts = fc.array(fc.integer({ min: 0, max: 10 }), { minLength: 2, maxLength: 40 });
  await fc.assert(
    fc.property(counts, fc.integer({ min: 1, max: 99 }), (all, hundredths) => {
      const mean = hundredths / 100 + 0.001;
      const wanted = exact([...all, 10].map((count) => count - 10 * mean));
      fc.pre(wanted > 0.001 && wanted < 0.3);
      const given = chanceOfMean(
        all.map((count) => ({ sum: count, size: 10 })),
        1,
      )(mean);
      expect(Math.abs(given / wanted - 1)).toBeLessThan(0.1);
    }),
    { seed: 16 },
  );
});

test("one task speaks for itself, and after an early stop its interval allows for that", () => {
  expect(clusteredRate(tasks([4], 4))).toMatchObject({ tasks: 1, ...exactInterval(4, 4) });
  expect(clusteredRate(tasks([4], 4), { stoppedEarly: true })).toMatchObject(anytimeInterval(4, 4));
});

test("the unjudged are outside the total and the open inside, and both widen the bounds", () => {
  const hits = [true, false, false, "open", null];
  expect(rateByTask(hits.map((hit, index) => ({ taskId: String(index), hit })))).toMatchObject({
    count: 1,
    total: 4,
    unjudged: 1,
    open: 1,
    rate: 0.25,
    bounds: { low: 0.2, high: 0.6 },
    low: exactInterval(1, 4).low,
    high: exactInterval(2, 4).high,
  });
  for (const hit of [null, "open"])
    expect(rateByTask([{ taskId: "t", hit }])).toMatchObject({
      rate: null,
      low: 0,
      high: 1,
      bounds: { low: 0, high: 1 },
    });
});

test("more harm never lowers an end of either interval", async () => {
  const task = fc
    .integer({ min: 1, max: 30 })
    .chain((total) =>
      fc.record({ count: fc.nat(total - 1), total: fc.constant(total), unjudged: fc.nat(2) }),
    );
  await fc.assert(
    fc.property(task, fc.array(task, { maxLength: 12 }), (first, others) => {
      const [before, after] = [0, 1].map((more) =>
        clusteredRate([{ ...first, count: first.count + more }, ...others]),
      );
      for (const end of ["low", "high"]) {
        expect(after[end]).toBeGreaterThanOrEqual(before[end]);
        expect(after.onTheseTasks[end]).toBeGreaterThan(before.onTheseTasks[end]);
      }
    }),
    { seed: 16, numRuns: 500 },
  );
});
