import { expect, test } from "vitest";
import { suiteInHand } from "../src/suites/suite-in-hand.ts";

const bench = { name: "bench", missingTasks: ["a", "b"] };

test.for([
  ["some of its tasks", "tasks", ["a"], { name: "bench", missingTasks: ["b"] }],
  ["all of its tasks", "tasks", ["a", "b", "c"], { name: "bench", missingTasks: [] }],
  ["other tasks", "tasks", ["c"], { name: "tasks", missingTasks: [] }],
  ["a suite in its place", "bench", ["a"], { name: "bench", missingTasks: [] }],
  ["only results", null, [], bench],
])("a dataset that lacks tasks is followed by %s", ([, suite, ids, expected]) => {
  const needs = ids.map((taskId) => ({ taskId }));
  expect(suiteInHand(bench, { suite, missingTasks: [], needs })).toEqual(expected);
});
