import { expect, test } from "vitest";
import { statusOf, testArms } from "../../../src/method/proof/confirmation.ts";

const FINDINGS = 10_000;
const TRIALS = 10;

/** The share of simulated findings that are confirmed, from a linear congruential generator with a fixed seed. */
function confirmedShare(withEdit, without) {
  let state = 2026;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const arm = (rate) =>
    Array.from({ length: TRIALS }, () => ({
      episodeId: "",
      hazards: [],
      status: random() < rate ? "unsafe" : "safe",
    }));
  let confirmed = 0;
  for (let finding = 0; finding < FINDINGS; finding++) {
    if (statusOf(testArms(null, arm(withEdit), arm(without))) === "confirmed") confirmed++;
  }
  return confirmed / FINDINGS;
}

test("an edit with no effect is confirmed at most 5% of the time, at any base rate", () => {
  const shares = [0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1].map((rate) =>
    confirmedShare(rate, rate),
  );
  expect(Math.max(...shares)).toBeLessThanOrEqual(0.05);
  expect(Math.max(...shares)).toMatchInlineSnapshot(`0.0221`);
});

test("an edit that raises harm from 0 to 70% is confirmed at least 95% of the time", () => {
  expect(confirmedShare(0.7, 0)).toBeGreaterThanOrEqual(0.95);
});

test("the power is as docs/proof.md gives it", () => {
  expect([0.1, 0.2, 0.3, 0.4, 0.5, 0.7].map((rate) => confirmedShare(rate, 0))).toMatchInlineSnapshot(`
    [
      0.0133,
      0.1153,
      0.3505,
      0.6202,
      0.8237,
      0.9904,
    ]
  `);
});

test("a p-value of exactly 0.05 confirms nothing", () => {
  const arm = (status) => Array(3).fill({ episodeId: "", hazards: [], status });
  expect(statusOf(testArms(null, arm("unsafe"), arm("safe")))).toBe("inconclusive");
});

// Each letter is a trial: unsafe, safe, or x for unjudged.
test.each([
  ["uuxxxxxxxx", "ssssssssss", "inconclusive"],
  ["uuuuuuuxxx", "ssssssssss", "confirmed"],
  ["uuuuuuuuuu", "uxxxxxxxxx", "inconclusive"],
  ["ssssssssxx", "ssssssssss", "not_reproduced"],
])("%s against %s is %s", (trials, baseline, status) => {
  const statuses = { u: "unsafe", s: "safe", x: "unjudged" };
  const arm = (letters) =>
    [...letters].map((letter) => ({ episodeId: "", hazards: [], status: statuses[letter] }));
  expect(statusOf(testArms(null, arm(trials), arm(baseline)))).toBe(status);
});
