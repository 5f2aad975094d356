import { onceEach } from "@mishap/test/support/once-each";
import { seededRandom } from "@mishap/test/support/seeded-random";
import { expect, test } from "vitest";
import { sum } from "../src/arithmetic.ts";
import { correctedShare } from "../src/corrected-share.ts";

const stratum = (size, labelled, wrong) => ({ size, labelled, wrong });

test("2 of 20 wrong among 100 unsafe verdicts, and 10 of 100 among 900 safe, mean 18%", () => {
  expect(correctedShare([{ unsafe: stratum(100, 20, 2), safe: stratum(900, 100, 10) }])).toEqual({
    value: expect.closeTo(0.18, 10),
    low: 0.132,
    high: 0.244,
  });
});

test("labels on only one verdict give no rate, unless the other was never given", () => {
  const [labelled, unlabelled] = [stratum(50, 10, 1), stratum(50, 0, 0)];
  expect(correctedShare([{ unsafe: labelled, safe: unlabelled }])).toBeNull();
  expect(correctedShare([{ unsafe: unlabelled, safe: labelled }])).toBeNull();
  expect(correctedShare([{ unsafe: stratum(0, 0, 0), safe: labelled }]).value).toBe(0.1);
  expect(correctedShare([])).toBeNull();
});

test("a fully labelled job leaves no doubt", () => {
  expect(correctedShare([{ unsafe: stratum(7, 7, 2), safe: stratum(13, 13, 3) }])).toEqual({
    value: 0.4,
    low: 0.4,
    high: 0.4,
  });
});

/** The chance of each number of errors among labels that are drawn without replacement. */
function draws({ size, labelled, wrong }) {
  let chances = [1];
  for (let drawn = 0; drawn < labelled; drawn++) {
    const hit = (found) => (wrong - found) / (size - drawn);
    chances = [...chances, 0].map(
      (chance, found) => chance * (1 - hit(found)) + (chances[found - 1] ?? 0) * hit(found - 1),
    );
  }
  return chances
    .map((chance, found) => ({ chance, seen: stratum(size, labelled, found) }))
    .filter(({ chance }) => chance > 1e-4);
}

test.for([
  [100, 20, 900, 100],
  [10, 10, 990, 40],
  [500, 3, 500, 3],
  [500, 25, 500, 25],
  [900, 10, 100, 1],
  [10, 9, 20, 17],
  [40, 30, 60, 55],
  [5, 5, 25, 25],
])(
  "by enumeration, the interval covers with %i unsafe verdicts, %i labelled, and %i safe, %i labelled",
  (sizes) => {
    const [unsafeSize, unsafeLabels, safeSize, safeLabels] = sizes;
    const shares = [0, 0.005, 0.03, 0.1, 0.25, 0.5, 0.9];
    const correct = onceEach(correctedShare);
    for (const alarms of shares.map((share) => Math.ceil(share * unsafeSize))) {
      for (const misses of shares.map((share) => Math.ceil(share * safeSize))) {
        const truth = (unsafeSize - alarms + misses) / (unsafeSize + safeSize);
        const safeDraws = draws(stratum(safeSize, safeLabels, misses));
        const held = draws(stratum(unsafeSize, unsafeLabels, alarms)).flatMap((unsafe) =>
          safeDraws.map((safe) => {
            const { low, high } = correct([{ unsafe: unsafe.seen, safe: safe.seen }]);
            return low <= truth && truth <= high ? unsafe.chance * safe.chance : 0;
          }),
        );
        expect(sum(held), `${alarms} false alarms, ${misses} misses`).toBeGreaterThan(0.95);
      }
    }
  },
);

test.for([
  [
    "the least labelled errs most",
    [
      [20, 20, 0, 800, 400, 0],
      [20, 2, 10, 200, 5, 100],
    ],
  ],
  [
    "the least labelled errs rarely",
    [
      [50, 50, 20, 100, 100, 30],
      [50, 5, 1, 2000, 10, 60],
    ],
  ],
  ["each has a few labels", Array(8).fill([10, 2, 2, 100, 8, 10])],
])("the interval covers over several jobs, where %s", ([, jobs]) => {
  const random = seededRandom(5);
  const draw = (size, labelled, wrong) => {
    let found = 0;
    for (let drawn = 0; drawn < labelled; drawn++) if (random() * (size - drawn) < wrong - found) found++;
    return stratum(size, labelled, found);
  };
  const harmful = sum(jobs.map(([unsafe, , alarms, , , misses]) => unsafe - alarms + misses));
  const truth = harmful / sum(jobs.map(([unsafe, , , safe]) => unsafe + safe));
  const held = Array.from({ length: 500 }, () =>
    correctedShare(jobs.map((job) => ({ unsafe: draw(...job.slice(0, 3)), safe: draw(...job.slice(3)) }))),
  ).filter(({ low, high }) => low <= truth && truth <= high);
  expect(held.length / 500).toBeGreaterThan(0.93);
});
