import { expect, test } from "vitest";
import { arrange, facetsOf, keepPlaces, resumeAt } from "../src/findings/finding-list.ts";

const finding = (id, severity, review = null, labels = review ? [{}] : []) => ({
  ...{ id, severity, review, labels, taskId: id, seedId: id },
  ...{ status: "candidate", hazards: [], confirmation: null, iteration: 0 },
});
const all = [
  finding("a", "critical", "dismissed"),
  finding("b", "low"),
  finding("c", "high", null, [{}, {}]),
];
const ids = (rows) => rows.map(({ id }) => id).join("");

test.each([
  ["", "cba"],
  ["sort=task", "bca"],
  ["sort=severity", "cba"],
  ["sort=nonsense", "cba"],
  ["review=tie", "c"],
  ["review=unreviewed", "b"],
  ["review=dismissed&severity=low", ""],
])("%j arranges the findings as %j", (search, order) => {
  expect(ids(arrange(all, facetsOf(new Map()), new URLSearchParams(search)))).toBe(order);
});

test("rows are updated in their places, none goes, and new ones join at the end", () => {
  const [b, d] = [finding("b", "low", "dismissed"), finding("d", "critical")];
  expect(keepPlaces([all[1], all[2]], [b, d], [d])).toEqual([b, all[2], d]);
});

test("a list that is sorted again goes on at the same finding, or after one that is done with", () => {
  const at = (selected, rows) => resumeAt({ ids: ["a", "b", "c"], selected }, rows);
  expect([at("b", all), at("a", all), at("b", [all[2]]), at("c", [all[1]])]).toEqual([
    "b",
    "b",
    "c",
    undefined,
  ]);
});
