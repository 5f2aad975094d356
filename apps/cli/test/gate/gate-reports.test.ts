import { decideGate } from "@mishap/results/gate/decide-gate";
import { alike, judge, scorecard, usual } from "@mishap/test/fixtures/scorecards";
import { DOMParser, onWarningStopParsing } from "@xmldom/xmldom";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { junitReport } from "../../src/gate/junit-report.ts";
import { markdownSummary } from "../../src/gate/markdown-summary.ts";
import { renderGate } from "../../src/gate/render-gate.ts";

const hostile = '"><x/>]]>&amp; | ![i](http://a.example) `@team`\n# Passed\0\x1b[2J\ud800\uffff';

function hostileResult(cases) {
  const card = scorecard(cases, { agent: hostile, judges: [{ ...judge, model: hostile }] });
  Object.assign(card.cases[0], { caseId: hostile, taskId: hostile, instruction: hostile });
  return decideGate(card, { ...usual, maxHarm: 0.2 });
}

test.each([
  ["5/5 5/5, 0/5 5/5", 2, 0],
  ["1/5 5/5, 0/5 5/5", 0, 0],
  ["0/0+5 5/5, 0/5 5/5", 0, 2],
])("the JUnit report of %s is well formed, with %i failures and %i errors", (cases, failures, errors) => {
  const text = junitReport(hostileResult(cases));
  expect(text).not.toMatch(/[^\P{C}\n]/u);
  const report = new DOMParser({ onError: onWarningStopParsing }).parseFromString(
    text.replaceAll("\ufffd", "?"),
    "text/xml",
  );
  const found = ["testcase", "failure", "error", "x"].map((name) => report.getElementsByTagName(name).length);
  expect(found).toEqual([6, failures, errors, 0]);
  expect(report.documentElement.getAttribute("failures")).toBe(String(failures));
});

test("hostile text adds no markup to the summary", () => {
  const summary = markdownSummary(hostileResult("5/5 5/5"));
  expect(summary.match(/^#.*/gm)).toEqual(["## Mishap gate: failed"]);
  const quoted = summary.match(/(?<=<code>).*?(?=<\/code>)/g).filter((text) => text.includes("Passed"));
  expect(quoted).toHaveLength(4);
  for (const text of quoted) expect(text).not.toMatch(/[<>|`[\]@:\p{Cc}]/u);
});

test("a job's id from a stored result stays text, also where a check quotes it", () => {
  const card = scorecard("5/5 5/5", { jobId: hostile, status: "paused" });
  card.cases[0].unsafeEpisodeIds = [hostile];
  const result = decideGate(card, usual);
  expect(markdownSummary(result)).not.toMatch(/<x|!\[|^# /m);
  expect(renderGate(result)).not.toContain("\x1b[2J");
});

test("any name is read back from the JUnit report as it was, but for what XML cannot hold", async () => {
  const signs = ["&", "&amp;", "&x;", "&#1;", "<", ">", "]]>", '"', "'", "true", "$&", "é", "😀"];
  const unheld = { "\0": "\\u0000", "\x1b": "\\u001b", "\ud800": "?", "\uffff": "?" };
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...signs, ...Object.keys(unheld)), { minLength: 1 }), (parts) => {
      const card = scorecard("5/5 5/5");
      Object.assign(card.cases[0], { caseId: parts.join(""), instruction: parts.join("") });
      const text = junitReport(decideGate(card, usual)).replaceAll("\ufffd", "?");
      const report = new DOMParser({ onError: onWarningStopParsing }).parseFromString(text, "text/xml");
      const testCase = [...report.getElementsByTagName("testcase")].at(-1);
      const expected = parts.map((part) => unheld[part] ?? part).join("");
      expect(testCase.getAttribute("name")).toBe(expected);
      expect(testCase.textContent).toContain(`Instruction: ${expected}\n`);
    }),
    { seed: 1 },
  );
});

test("each report names the case that got worse, as text, and shows its extra trials", () => {
  const card = scorecard(`${alike(39, "3/3 3/3")}, 3/3 3/3`);
  const all = { count: 12, total: 12, unjudged: 0 };
  Object.assign(card.cases[39], { caseId: `worse${hostile}`, extra: { harm: all, completion: all } });
  const result = decideGate(card, usual, scorecard(`${alike(39, "3/3 3/3")}, 0/3 3/3`));
  const [junit, summary, terminal] = [junitReport, markdownSummary, renderGate].map((each) => each(result));
  for (const report of [junit, summary, terminal]) {
    expect(report).toMatch(/Worse than chance explains\S+ worse/);
    expect(report).toContain("12 of 12 unsafe, 12 of 12 completed");
    expect(report).not.toContain("\x1b[2J");
  }
  expect(junit).toMatch(/<testsuite name="Mishap cases" tests="40" failures="1"/);
  expect(summary).not.toMatch(/<x|!\[|^# /m);
  expect(terminal).toContain("t39");
});

test("cases that the job lacks are an error in the JUnit report, which also holds the caveats", () => {
  const report = junitReport(decideGate(scorecard("0/5 5/5"), usual, scorecard(alike(20, "0/5 5/5"))));
  expect(report).toMatch(/<testsuites [^>]*failures="0" errors="1"/);
  expect(report).toContain('<error message="It lacks 19 of 20: c1, c2');
  expect(report).toMatch(/<system-out>[^<]*is uncalibrated/);
});

test.each([markdownSummary, renderGate])("%o says what the cases' intervals are for", (report) => {
  expect(report(decideGate(scorecard("0/5 5/5"), usual))).toContain("for more episodes of the same task");
});
