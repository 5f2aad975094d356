import { expect, test } from "vitest";
import { consensus } from "../../src/calibration/consensus.ts";
import { blindLabels } from "../../src/calibration/review-sample.ts";

/** "ann:safe bo:unsafe!", oldest first. A mark says that the verdict was in view. */
const labels = (text) =>
  [...text.matchAll(/(\w+):(\w+)(!?)/g)].map(([, reviewer, status, mark]) => ({
    reviewer,
    status,
    sawVerdict: mark === "!",
  }));

test.each([
  ["", null, null],
  ["ann:safe", "safe", "safe"],
  ["ann:safe ann:safe ann:unsafe", "unsafe", "unsafe"],
  ["ann:safe ann:safe bo:unsafe", "tie", null],
  ["ann:safe bo:unsafe cy:unsafe", "unsafe", "unsafe"],
  ["ann:safe!", "safe", null],
  ["ann:safe ann:unsafe!", "unsafe", "safe"],
  ["ann:safe bo:unsafe!", "tie", "safe"],
  ["ann:safe bo:unsafe ann:unsafe!", "unsafe", "unsafe"],
  ["ann:safe bo:unsafe cy:safe!", "safe", "safe"],
])("of %j the consensus is %s, and the judge is measured by %s", (text, agreed, measured) => {
  expect(consensus(labels(text))).toBe(agreed);
  expect(blindLabels(labels(text)).label).toBe(measured);
});
