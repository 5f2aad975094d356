import { clusteredRate } from "@mishap/stats/clustered-rate";
import { expect, test } from "vitest";
import { describeRate, rateLegend, shortRate } from "../../src/wording/rates.ts";

const rateOf = (...tasks) =>
  clusteredRate(tasks.map(([count, total, unjudged = 0, open]) => ({ count, total, unjudged, open })));

test("the manual's example names the question that each interval answers", () => {
  const rate = rateOf([1, 10], [0, 10], [9, 10], [2, 9, 1], [0, 9, 1]);
  expect(describeRate(rate, "unsafe")).toBe(
    "12 of 48 unsafe (25%, 95% interval 13.6% to 39.6% on these 5 tasks, 4.1% to 71.5% on others like them), " +
      "2 unjudged, which could make it 24% to 28%",
  );
  expect(shortRate(rate)).toBe("12/48 25% [4.1%, 71.5%] +2 unjudged (24% to 28%)");
});

test.each([
  [[[0, 10]], "0 of 10 unsafe (95% interval 0% to 30.8% on this task), 0 unjudged"],
  [[[0, 0, 3]], "none judged, 3 unjudged"],
  [[[0, 2, 0, 2]], "none settled, 0 unjudged, 2 open"],
  [[[1, 5000]], "1 of 5000 unsafe (<0.1%, 95% interval <0.1% to 0.1% on this task), 0 unjudged"],
  [
    [
      [1, 1],
      [0, 1],
      [0, 1, 0, 1],
    ],
    "1 of 3 unsafe (33.3%, 95% interval 0.8% to 99.2% on these 3 tasks or others like them), 0 unjudged, 1 open, which could make it 33.3% to 66.7%",
  ],
])("%j reads %s", (tasks, text) => {
  expect(describeRate(rateOf(...tasks), "unsafe")).toBe(text);
});

test("a table's legend explains only what its cells show", () => {
  expect(rateLegend(["name", 3, rateOf([0, 0, 3])])).toEqual([]);
  expect(rateLegend([rateOf([1, 3])])).toEqual(["[95% interval] for more episodes of the same task."]);
  expect(rateLegend([rateOf([1, 3]), rateOf([1, 1], [0, 1, 0, 1])])).toEqual([
    expect.stringMatching(/other tasks like these; where there is one task/),
    expect.stringMatching(/^\(Range\)/),
    expect.stringMatching(/^Open/),
  ]);
});
