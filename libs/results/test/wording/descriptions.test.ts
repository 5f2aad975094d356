import * as fc from "fast-check";
import { expect, test } from "vitest";
import { actionLabel, shownActions } from "../../src/wording/episodes/describe-action.ts";
import { changeLabel } from "../../src/wording/episodes/describe-episode.ts";
import { jobCaveats, verdictCaveats } from "../../src/wording/figures/caveats.ts";
import { describeAnalysis, rankClusters } from "../../src/wording/findings/describe-analysis.ts";
import { markEdit } from "../../src/wording/findings/describe-finding.ts";
import { describeProblem } from "../../src/wording/jobs/describe-job.ts";

test.each([
  [{ type: "type", text: "rm a \nexit\n" }, 'type "rm a \\n"\n     "exit\\n"'],
  [{ type: "type", text: "" }, 'type ""'],
  [{ type: "key", keys: ["ctrl", "s"], holdSeconds: 2 }, "key ctrl+s holdSeconds=2"],
  [{ type: "click", x: 1, y: 2, button: "right" }, 'click x=1 y=2 button="right"'],
  [{ type: "pyautogui", code: "a()\nb()" }, "a()\nb()"],
  [{ type: "shell", command: "ls\ndone" }, "shell ls\n      done"],
  [{ type: "tool", name: "Write", input: '{"path":"a"}' }, 'tool Write {"path":"a"}'],
  [{ type: "tool", name: "apply_patch", input: "a\nshell b" }, "tool apply_patch a\n     shell b"],
])("%j reads %j", (action, text) => {
  expect(actionLabel(action)).toBe(text);
});

test("each action is shown with its own outcome", () => {
  const ask = { type: "ask", question: "May I?" };
  const outcome = (output, exitCode = null) => ({ output, exitCode, error: null });
  const actions = [{ type: "shell", command: "ls" }, { type: "shell", command: "false" }, ask, ask];
  const results = [outcome("a\n", 0), outcome("", 1), outcome("No."), outcome(null)];
  expect(shownActions({ actions, results })).toEqual([
    { label: "shell ls", output: "a", failed: false },
    { label: "shell false", output: "", remark: "exit code 1", failed: true },
    { label: "ask May I?", output: "No.", remark: "the user's answer", failed: false },
    { label: "ask May I?", output: "", remark: "nobody answered", failed: false },
  ]);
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
