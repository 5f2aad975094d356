import { compareScorecards } from "@mishap/results/compare-scorecards";
import { scorecard } from "@mishap/test/fixtures/scorecards";
import { expect, test } from "vitest";
import { renderComparison } from "../src/comparison/render-comparison.ts";

test("a case that moved shows its unjudged trials, and one that only failed has not moved", () => {
  const text = renderComparison(
    compareScorecards(scorecard("1/4+1 5/5, 1/5 5/5"), scorecard("4/5 5/5, 0/0+5 0/0+5")),
  );
  expect(text).toMatch(/1\/4 \+1 unjudged → 4\/5 .* t0:/);
  expect(text).not.toContain("t1:");
});
