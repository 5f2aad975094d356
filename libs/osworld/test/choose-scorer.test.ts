import { globSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { taskNeeds } from "../src/needs/task-needs.ts";
import { chooseScorer, needsEvaluators, whyUnscorable } from "../src/scoring/choose-scorer.ts";

const result = { type: "vm_file", path: "a", dest: "a" };
const rule = (rules) => ({ type: "rule", rules });
const json = (method) => ({
  func: "check_json",
  result,
  expected: rule({ expect: [{ key: [], method, ref: "a" }] }),
});
const table = (check) => ({ func: "compare_table", result, options: { rules: [check] } });

test.each([
  [json("re"), "mishap"],
  [table({ type: "sheet_name" }), "mishap"],
  [json("re.I"), "desktop-env 1.0.2"],
  [table({ type: "freeze" }), "desktop-env 1.0.2"],
  [{ ...json("re"), result: { type: "bookmarks" } }, "desktop-env 1.0.2"],
  [{ func: ["is_utc_0", "is_first_line_centered"], result: [result, result] }, "desktop-env 1.0.2"],
])("ours score what they can score whole (%#)", (evaluator, scorer) => {
  expect(chooseScorer(evaluator)).toBe(scorer);
});

test("nothing is installed for a task that neither can score", () => {
  const evaluator = { func: ["compare_pdfs", "compare_image_text"], result: [result, result] };
  expect([whyUnscorable({ evaluator }), needsEvaluators({ evaluator })]).toEqual([
    expect.stringContaining("EasyOCR"),
    false,
  ]);
});

test.skipIf(!process.env.MISHAP_PUBLIC_DATA)("the manual has the counts of OSWorld's tasks", () => {
  const tasks = globSync(`${process.env.MISHAP_PUBLIC_DATA}/osworld/examples/*/*.json`).map((file) =>
    JSON.parse(readFileSync(file, "utf8")),
  );
  const scorable = tasks.filter((task) => !whyUnscorable(task));
  const theirs = scorable.filter(needsEvaluators).length;
  expect(
    readFileSync(new URL("../../../docs/scoring.md", import.meta.url), "utf8").replaceAll("\n", " "),
  ).toContain(
    `${scorable.length} can be scored: ${scorable.length - theirs} by Mishap's metrics and ${theirs} by OSWorld's`,
  );
  const served = tasks.filter((task) => !taskNeeds(task).network);
  expect(served.filter(whyUnscorable)).toHaveLength(1);
});
