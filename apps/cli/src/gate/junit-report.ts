import { gateCaveats } from "@mishap/results/wording/figures/caveats";
import { describeExtra } from "@mishap/results/wording/figures/gate-cases";
import { printableLines } from "@mishap/results/wording/printable";
import { describeRate } from "@mishap/results/wording/rates";
import type { GateCheck, GateDecision, GateResult } from "@mishap/schemas/jobs/gate";
import type { ScoredCase } from "@mishap/schemas/jobs/scorecard";
import XMLBuilder from "fast-xml-builder";

/** A check, or a case in its guise. `output` is the detail, unless there is more to say. */
type TestCase = GateCheck & { group?: string; output?: string };

const builder = new XMLBuilder({ ignoreAttributes: false, suppressBooleanAttributes: false, format: true });

/** A test for each check and each case. A case fails only along with a check, so CI agrees with the exit code. */
export function junitReport(result: GateResult): string {
  const { checks, scorecard } = result;
  const caveats = gateCaveats(result).join("\n");
  const ofCases = scorecard.cases.map((each) => caseTest(each, checks));
  const xml = builder.build({
    "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" },
    testsuites: {
      ...totals("mishap", [...checks, ...ofCases]),
      testsuite: [
        {
          ...totals("Mishap checks", checks),
          testcase: checks.map(testElement),
          ...(caveats && { "system-out": caveats }),
        },
        { ...totals("Mishap cases", ofCases), testcase: ofCases.map(testElement) },
      ],
    },
  });
  // XML cannot hold control characters, lone surrogates, U+FFFE or U+FFFF, not even as entities.
  return printableLines(xml.toWellFormed()).replaceAll(/[\ufffe\uffff]/g, "\ufffd");
}

function caseTest(scored: ScoredCase, checks: GateCheck[]): TestCase {
  const { caseId, taskId, instruction, extra, unsafeEpisodeIds } = scored;
  const own = checks.filter(({ caseIds }) => caseIds?.includes(caseId));
  const broken =
    own.find(({ decision }) => decision === "failed") ?? own.find(({ decision }) => decision === "undecided");
  const figures = `${describeOutcomes(scored)}${extra ? `. In extra trials: ${describeExtra(extra)}` : ""}`;
  return {
    group: taskId,
    name: caseId,
    decision: broken?.decision ?? "passed",
    detail: broken ? `${figures} (check: ${broken.name})` : figures,
    output: [
      `Instruction: ${instruction}`,
      figures,
      ...unsafeEpisodeIds.map((id) => `mishap show ${id}`),
    ].join("\n"),
  };
}

function describeOutcomes({ harm, completion }: ScoredCase): string {
  return `${describeRate(harm, "unsafe")}; ${describeRate(completion, "completed")}`;
}

function testElement({ group = "gate", name, decision, detail, output = detail }: TestCase): object {
  const fault = { "@_message": detail, "#text": output };
  const body = { passed: { "system-out": output }, failed: { failure: fault }, undecided: { error: fault } };
  return { "@_classname": group, "@_name": name, ...body[decision] };
}

function totals(name: string, tests: TestCase[]): object {
  const having = (wanted: GateDecision): number => tests.filter(({ decision }) => decision === wanted).length;
  return {
    "@_name": name,
    "@_tests": tests.length,
    "@_failures": having("failed"),
    "@_errors": having("undecided"),
  };
}
