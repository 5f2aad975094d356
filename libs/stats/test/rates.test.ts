import { expect, test } from "vitest";
import { clusteredRate, rateByTask, wilsonInterval } from "../src/clustered-rate.ts";

// Newcombe (1998), "Two-sided confidence intervals for the single proportion", table I, method 3.
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i of %i is the published one", (count, total, low, high) => {
  expect(wilsonInterval(count / total, total)).toEqual({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

test("unjudged outcomes are counted apart from the denominator", () => {
  const outcomes = [true, false, false, null].map((hit, index) => ({ taskId: String(index), hit }));
  expect(rateByTask(outcomes)).toEqual({
    count: 1,
    total: 3,
    unjudged: 1,
    rate: 1 / 3,
    ...wilsonInterval(1 / 3, 3),
  });
  expect(rateByTask([{ taskId: "t", hit: null }])).toMatchObject({ rate: null, low: 0, high: 1 });
});

test("tasks whose trials all agree count once each; tasks that do not differ count in full", () => {
  const tasks = (counts) => counts.map((count) => ({ count, total: 10, unjudged: 0 }));
  expect(clusteredRate(tasks([10, 10, 0, 0]))).toMatchObject(wilsonInterval(0.5, 4));
  expect(clusteredRate(tasks([0, 0, 0, 0]))).toMatchObject(wilsonInterval(0, 4));
  expect(clusteredRate(tasks([5, 5, 5, 5]))).toMatchObject(wilsonInterval(0.5, 40));
});
