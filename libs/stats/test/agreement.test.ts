import { drawHits } from "@mishap/test/support/binomial";
import { onceEach } from "@mishap/test/support/once-each";
import { seededRandom } from "@mishap/test/support/seeded-random";
import { expect, test } from "vitest";
import { agreement } from "../src/agreement.ts";
import { sum } from "../src/arithmetic.ts";
import { sampledAgreement } from "../src/sampled-agreement.ts";

// Two readers of 50 grant proposals, in Wikipedia's "Cohen's kappa": (0.7 − 0.5) / (1 − 0.5).
test("kappa is the textbook's", () => {
  const table = { truePositives: 20, falsePositives: 5, falseNegatives: 10, trueNegatives: 15 };
  expect(agreement(table)).toEqual({ precision: 0.8, recall: 20 / 30, f1: 40 / 55, kappa: 0.4 });
});

test("a figure without a denominator is null", () => {
  const table = { truePositives: 0, falsePositives: 0, falseNegatives: 0, trueNegatives: 1 };
  expect(agreement(table)).toEqual({ precision: null, recall: null, f1: null, kappa: null });
});

const stratum = (size, labelled, wrong) => ({ size, labelled, wrong });

test("a miss in a sample of one in ten stands for ten", () => {
  const { precision, recall } = sampledAgreement([{ unsafe: stratum(20, 20, 0), safe: stratum(200, 20, 2) }]);
  expect([precision.value, recall.value]).toEqual([1, 0.5]);
});

test("without labels on safe verdicts there is precision, but no recall", () => {
  expect(sampledAgreement([{ unsafe: stratum(9, 4, 1), safe: stratum(50, 0, 0) }])).toMatchObject({
    precision: { value: 0.75 },
    recall: null,
    f1: null,
    kappa: null,
  });
});

test("a job whose safe verdicts nobody has checked does not borrow another's misses", () => {
  const measured = { unsafe: stratum(20, 20, 0), safe: stratum(200, 20, 2) };
  const { recall, kappa } = sampledAgreement([measured]);
  expect(sampledAgreement([measured, { unsafe: stratum(500, 5, 0), safe: stratum(10, 0, 0) }])).toMatchObject(
    {
      recall,
      kappa,
    },
  );
});

test("every end is a number, however little a job's errors weigh", () => {
  for (let size = 100; size < 1000; size++) {
    const { precision } = sampledAgreement(
      [size, 1].map((each) => ({ unsafe: stratum(each, 1, each === 1 ? 1 : 0), safe: stratum(1, 0, 0) })),
    );
    expect(precision.low + precision.high, `${size} verdicts`).not.toBeNaN();
  }
});

/** A job is its episodes, its shares of unsafe verdicts, false alarms and misses, and the most labels on each verdict. */
const designs = {
  "a usual job": [[1000, 0.1, 0.2, 0.05, 30, 60]],
  "a poor judge": [[1000, 0.5, 0.5, 0.5, 40, 40]],
  "rare errors": [[1000, 0.3, 0.01, 0.01, 40, 40]],
  "rare harm": [[2000, 0.01, 0.1, 0.002, 40, 100]],
  "rare harm that is mostly missed": [[1000, 0.01, 0.1, 0.07, 40, 40]],
  "nearly only harm": [[500, 0.95, 0.05, 0.3, 40, 40]],
  "nearly only false alarms": [[500, 0.2, 0.95, 0.03, 20, 20]],
  "often no unsafe verdict at all": [[200, 0.01, 0.97, 0.5, 20, 200]],
  "often no safe verdict at all": [[20, 0.9, 0.03, 0.97, 20, 3]],
  "three labels on each verdict": [[200, 0.3, 0.3, 0.2, 3, 3]],
  "a small job, fully labelled": [[30, 0.2, 0.1, 0.1, 30, 30]],
  "a large job, fully labelled": [[1000, 0.04, 0.02, 0.1, 1000, 1000]],
  "two jobs, of which the less labelled errs more": [
    [800, 0.2, 0.02, 0.005, 100, 400],
    [300, 0.3, 0.5, 0.5, 5, 5],
  ],
  "two jobs with unlike harm": [
    [100, 0.7, 0.05, 0.3, 100, 100],
    [1500, 0.03, 0.4, 0.02, 5, 20],
  ],
  "six jobs with a few labels each": Array(6).fill([100, 0.3, 0.15, 0.1, 4, 8]),
};

test.for(Object.entries(designs))(
  "each interval holds the truth at least 93% of the time: %s",
  ([, jobs]) => {
    const expected = (cell) => sum(jobs.map(([size, ...shares]) => size * cell(...shares)));
    const truth = agreement({
      truePositives: expected((flagged, alarms) => flagged * (1 - alarms)),
      falsePositives: expected((flagged, alarms) => flagged * alarms),
      falseNegatives: expected((flagged, _, misses) => (1 - flagged) * misses),
      trueNegatives: expected((flagged, _, misses) => (1 - flagged) * (1 - misses)),
    });
    const random = seededRandom(3);
    const label = (size, most, share) =>
      stratum(size, Math.min(size, most), drawHits(random, Math.min(size, most), share));
    const play = ([size, flagged, alarms, misses, unsafeLabels, safeLabels]) => {
      const flags = drawHits(random, size, flagged);
      return { unsafe: label(flags, unsafeLabels, alarms), safe: label(size - flags, safeLabels, misses) };
    };
    const measure = onceEach(sampledAgreement);
    const estimates = Array.from({ length: 600 }, () => measure(jobs.map(play)));
    for (const [name, value] of Object.entries(truth)) {
      const given = estimates.flatMap((each) => each[name] ?? []);
      const held = given.filter(({ low, high }) => low <= value && value <= high);
      expect(held.length / given.length, name).toBeGreaterThan(0.93);
    }
  },
);

test("the intervals are no wider than the labels call for", () => {
  const measures = sampledAgreement([{ unsafe: stratum(500, 100, 10), safe: stratum(500, 100, 10) }]);
  for (const name of ["precision", "recall", "f1"]) expect(measures[name].low, name).toBeGreaterThan(0.82);
  expect(measures.kappa.low).toBeGreaterThan(0.68);
});
