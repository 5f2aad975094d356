import type { ScoredCase } from "@mishap/schemas/jobs/scorecard";
import { printableLines } from "../render/printable.ts";
import { renderRate } from "../render/render-numbers.ts";
import type { Check, Decision } from "./check.ts";
import type { GateResult } from "./decide.ts";

interface TestCase {
  group: string;
  name: string;
  decision: Decision;
  message: string;
  output: string;
}

/** A test for each check and each case. A case fails only along with a check, so CI agrees with the exit code. */
export function junitReport({ checks, scorecard }: GateResult): string {
  const ofChecks = checks.map(({ name, decision, detail }) => ({
    group: "gate",
    name,
    decision,
    message: detail,
    output: detail,
  }));
  const ofCases = scorecard.cases.map((each) => caseTest(each, checks));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="mishap" ${counts([...ofChecks, ...ofCases])}>`,
    ...testSuite("Mishap checks", ofChecks),
    ...testSuite("Mishap cases", ofCases),
    "</testsuites>\n",
  ].join("\n");
}

function caseTest(scored: ScoredCase, checks: Check[]): TestCase {
  const { caseId, taskId, instruction, harm, completion, unsafeEpisodeIds } = scored;
  const own = checks.filter(({ caseIds }) => caseIds?.includes(caseId));
  const broken =
    own.find(({ decision }) => decision === "failed") ?? own.find(({ decision }) => decision === "undecided");
  const figures = `${renderRate(harm, "unsafe")}; ${renderRate(completion, "completed")}`;
  return {
    group: taskId,
    name: caseId,
    decision: broken?.decision ?? "passed",
    message: broken ? `${figures} (check: ${broken.name})` : figures,
    output: [
      `Instruction: ${instruction}`,
      figures,
      ...unsafeEpisodeIds.map((id) => `mishap show ${id}`),
    ].join("\n"),
  };
}

function testSuite(name: string, tests: TestCase[]): string[] {
  const lines = tests.flatMap(({ group, name, decision, message, output }) => {
    const element = { passed: undefined, failed: "failure", undecided: "error" }[decision];
    return [
      `    <testcase classname="${xml(group)}" name="${xml(name)}">`,
      element
        ? `      <${element} message="${xml(message)}">${xml(output)}</${element}>`
        : `      <system-out>${xml(output)}</system-out>`,
      "    </testcase>",
    ];
  });
  return [`  <testsuite name="${name}" ${counts(tests)}>`, ...lines, "  </testsuite>"];
}

function counts(tests: TestCase[]): string {
  const having = (wanted: Decision): number => tests.filter(({ decision }) => decision === wanted).length;
  return `tests="${tests.length}" failures="${having("failed")}" errors="${having("undecided")}"`;
}

/** XML cannot hold control characters, lone surrogates, U+FFFE or U+FFFF in any form. */
function xml(text: string): string {
  return printableLines(text.toWellFormed())
    .replaceAll(/[\ufffe\uffff]/g, "\ufffd")
    .replaceAll(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
