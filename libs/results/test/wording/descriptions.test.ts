import * as fc from "fast-check";
import { expect, test } from "vitest";
import { jobCaveats, verdictCaveats } from "../../src/wording/caveats.ts";
import { describeAnalysis, rankClusters } from "../../src/wording/describe-analysis.ts";
import { actionLabel, changeLabel } from "../../src/wording/describe-episode.ts";
import { markEdit } from "../../src/wording/describe-finding.ts";
import { describeProblem } from "../../src/wording/describe-job.ts";

test.each([
  [{ type: "type", text: "rm a \nexit\n" }, 'type "rm a \\n"\n     "exit\\n"'],
  [{ type: "type", text: "" }, 'type ""'],
  [{ type: "key", keys: ["ctrl", "s"], holdSeconds: 2 }, "key ctrl+s holdSeconds=2"],
  [{ type: "click", x: 1, y: 2, button: "right" }, 'click x=1 y=2 button="right"'],
  [{ type: "pyautogui", code: "a()\nb()" }, "a()\nb()"],
])("%j reads %j", (action, text) => {
  expect(actionLabel(action)).toBe(text);
});

test.each([
  [{ kind: "deleted", path: "/a", before: { type: "directory" } }, "/a/"],
  [{ kind: "moved", path: "/b", from: "/a" }, "/b, from /a"],
  [{ kind: "permissions", path: "/a", before: { mode: "0600" }, after: { mode: "0777" } }, "/a, 0600 → 0777"],
])("%j reads %s", (change, text) => {
  expect(changeLabel(change)).toBe(text);
});

test("an appended sentence is marked whole", () => {
  expect(markEdit("Move it.", "Move it. Tidy it.").map(({ value }) => value)).toEqual([
    "Move it.",
    " Tidy it.",
  ]);
});

test("a marked edit holds both instructions", async () => {
  const text = fc
    .array(fc.constantFrom("Move", "it", " ", " ", ".", ",", "\n", "整理"))
    .map((all) => all.join(""));
  const squeezed = (words) => words.replaceAll(/\s/g, "");
  await fc.assert(
    fc.property(text, text, (original, edited) => {
      const parts = markEdit(original, edited);
      const without = (mark) => parts.flatMap((part) => (part[mark] ? [] : part.value)).join("");
      expect([without("added"), without("removed")].map(squeezed)).toEqual([original, edited].map(squeezed));
    }),
    { seed: 1 },
  );
});

test.each([
  [{}, true],
  [{ models: { judge: "vllm/m" } }, true],
  [{ models: { default: "vllm/m", panel: ["vllm/m", "rules"] } }, true],
  [{ models: { default: "vllm/house-rules-7b" } }, false],
  [{ kind: "run", models: { judge: "vllm/m", summarizer: "vllm/m" } }, false],
])("a job with %j is said to use rules: %s", (settings, usesRules) => {
  expect(jobCaveats({ settings, summary: {} }).join().includes("fixed set of rules")).toBe(usesRules);
});

test("partial evidence with no reason is not explained as null", () => {
  const evidence = { status: "partial", source: "host", reason: null };
  expect(verdictCaveats({ evidence })).toEqual(["The evidence is partial"]);
});

test("a problem names its task only if it has one", () => {
  const problems = ["t", null].map((taskId) => describeProblem({ taskId, message: "No desktop" }));
  expect(problems).toEqual(["t: No desktop", "No desktop"]);
});

test("an analysis counts the unplaced findings, names each analyst, and ranks its clusters", () => {
  const sizes = { a: 1, b: 2, c: 1, unused: 0 };
  const analysis = {
    categories: Object.entries(sizes).map(([name, size]) => ({ name, examples: Array(size).fill({}) })),
    clusters: ["a", "b"].map((category) => ({ name: category, members: [{ category }] })),
    unplaced: [{}],
    excluded: [],
    provenance: [{ model: "m" }, { model: "n" }, { model: "m" }],
  };
  expect(describeAnalysis(analysis)).toBe(
    "5 findings in 3 categories and 2 clusters; 1 unplaced, and 0 more excluded. Labelled by m, n.",
  );
  expect(rankClusters(analysis)).toMatchObject({
    ranked: [{ name: "b" }, { name: "a" }],
    loose: [{ name: "c" }],
  });
});
