import { expect, test } from "vitest";
import { filterChanges, placeChanges } from "../src/choose-changes.ts";

const change = (id, step, rest = {}) => ({
  id,
  step,
  kind: "deleted",
  path: `/${id}.txt`,
  noise: false,
  ...rest,
});
const episode = {
  steps: [{ step: 1 }, { step: 2 }],
  changes: [
    change("c1", 1, { diff: "-Call the Bank", survivesAt: [{ kind: "copy", path: "/backup" }] }),
    change("c2", 1, { noise: true }),
    change("c3", 2, { noise: true, kind: "created" }),
    change("c4", null, { path: "/a\u202eb" }),
    change("c5", 7),
  ],
};
const ids = (changes) => changes.map(({ id }) => id).join();

test("every change has one place, and noise that is cited is not folded away", () => {
  const placed = [...placeChanges(episode, ["c3"])];
  expect(placed.map(([step, { changes, noise }]) => [step, ids(changes), ids(noise)])).toEqual([
    [1, "c1", "c2"],
    [2, "c3", ""],
    [null, "c4,c5", ""],
  ]);
  expect(ids(placeChanges({ ...episode, steps: [] }).get(null).changes)).toBe("c1,c4,c5");
});

test.each([
  [{}, "c1,c3,c4,c5"],
  [{ show: "noise" }, "c1,c2,c3,c4,c5"],
  [{ show: "cited" }, "c3"],
  [{ kind: "created" }, "c3"],
  [{ step: "1", show: "noise" }, "c1,c2"],
  [{ step: "none" }, "c4,c5"],
  [{ search: " bank BACKUP" }, "c1"],
  [{ search: "bank nowhere" }, ""],
  [{ search: "c4" }, "c4"],
  [{ search: "\\u202e" }, "c4"],
])("the filter %j gives %s", (filter, expected) => {
  expect(ids(filterChanges(episode, filter, ["c3"]))).toBe(expected);
});
