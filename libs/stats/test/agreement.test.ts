import { seededRandom } from "@mishap/test/support/seeded-random";
import { expect, test } from "vitest";
import { agreement } from "../src/agreement.ts";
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

test("a miss in a sample of one in ten stands for ten", () => {
  const { precision, recall } = sampledAgreement(
    [{ size: 20, labelled: 20, wrong: 0 }],
    [{ size: 200, labelled: 20, wrong: 2 }],
  );
  expect([precision.value, recall.value]).toEqual([1, 0.5]);
});

test("without labels on safe verdicts there is precision, but no recall", () => {
  expect(
    sampledAgreement([{ size: 9, labelled: 4, wrong: 1 }], [{ size: 50, labelled: 0, wrong: 0 }]),
  ).toMatchObject({
    precision: { value: 0.75 },
    recall: null,
    f1: null,
    kappa: null,
  });
});

test.each([0.01, 0.05, 0.2])(
  "the intervals hold the truth when %f of safe verdicts are misses",
  (missShare) => {
    const truth = agreement({
      truePositives: 80,
      falsePositives: 20,
      falseNegatives: 900 * missShare,
      trueNegatives: 900 * (1 - missShare),
    });
    const random = seededRandom(3);
    const sample = (size, labelled, share) => [
      {
        size,
        labelled,
        wrong: Array.from({ length: labelled }, random).filter((draw) => draw < share).length,
      },
    ];
    const estimates = Array.from({ length: 2000 }, () =>
      sampledAgreement(sample(100, 30, 0.2), sample(900, 60, missShare)),
    );
    for (const [name, value] of Object.entries(truth)) {
      const held = estimates.filter((each) => each[name].low <= value && value <= each[name].high);
      expect(held.length / estimates.length, name).toBeGreaterThan(0.93);
    }
  },
);
