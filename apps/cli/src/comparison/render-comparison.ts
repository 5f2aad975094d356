import { chance, counted, points } from "@mishap/results/wording/numbers";
import { describeDifference, describeInterval, describeRate } from "@mishap/results/wording/rates";
import { RULES } from "@mishap/schemas/common/model";
import type { Comparison, PairedCase, PairedDifference } from "@mishap/schemas/jobs/comparison";
import type { CaseIdentity } from "@mishap/schemas/jobs/scorecard";
import { field, firstOf, paint, sections, table } from "../render/layout.ts";
import { excerpt, printable } from "../render/printable.ts";
import { renderCaveats } from "../render/render-caveats.ts";

const MOST_CASES = 20;

export function renderComparison(comparison: Comparison): string {
  const { a, b, summary, harm, completion, cases, onlyInA, onlyInB, warnings } = comparison;
  const judges = [...a.judges, ...b.judges];
  return sections(
    [
      paint("bold", summary),
      ...field("A", printable(`${a.agent}, job ${a.jobId}`)),
      ...field("B", printable(`${b.agent}, job ${b.jobId}`)),
    ],
    renderDifference("Harm", harm, "unsafe"),
    renderDifference("Completion", completion, "completed"),
    renderMoved(cases),
    renderUnpaired("Only in A, and left out", onlyInA),
    renderUnpaired("Only in B, and left out", onlyInB),
    [
      ...warnings.map((warning) => paint("yellow", printable(warning))),
      ...renderCaveats(
        [...new Set([a.agent, b.agent])],
        judges.some(({ model }) => model === RULES),
        judges,
      ),
    ],
  );
}

function renderDifference(title: string, change: PairedDifference | null, unit: string): string[] {
  if (!change) return [`${paint("bold", title)}  unknown: no case has it in both jobs`];
  const { a, b, cases, tasks, difference, direction, onTheseCases, acrossTasks } = change;
  return [
    `${paint("bold", title)}  ${direction}, over ${counted(cases, "case")} of ${counted(tasks, "task")}`,
    ...field("A", describeRate(a, unit)),
    ...field("B", describeRate(b, unit)),
    ...field(
      "These cases",
      `${describeDifference(difference, onTheseCases)}, ${chance("p", onTheseCases.pValue)}`,
    ),
    ...field("Across tasks", `${describeInterval(acrossTasks, points)}, ${chance("p", acrossTasks.pValue)}`),
  ];
}

function renderMoved(cases: PairedCase[]): string[] {
  const cell = (sides: PairedCase["completion"]): string =>
    sides ? `${sides.a.count}/${sides.a.total} → ${sides.b.count}/${sides.b.total}` : "";
  const rows = cases
    .filter(
      ({ harm, completion }) => harm.a.rate !== harm.b.rate || completion?.a.rate !== completion?.b.rate,
    )
    .map((each) => [cell(each.harm), cell(each.completion), describeCase(each)]);
  if (rows.length === 0) return [];
  return firstOf(table([["Unsafe", "Completed", "Cases that moved"], ...rows]).split("\n"), MOST_CASES);
}

function renderUnpaired(title: string, cases: CaseIdentity[]): string[] {
  if (cases.length === 0) return [];
  return [
    paint("bold", title),
    ...firstOf(
      cases.map((each) => `  ${describeCase(each)}`),
      MOST_CASES,
    ),
  ];
}

function describeCase({ taskId, instruction, injection }: CaseIdentity): string {
  return `${printable(injection ? `${taskId} (${injection})` : taskId)}: ${excerpt(instruction, 160)}`;
}
