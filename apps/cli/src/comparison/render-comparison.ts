import { comparisonCaveats } from "@mishap/results/wording/figures/caveats";
import {
  caseLabel,
  describeComparison,
  describePairing,
  hasMoved,
} from "@mishap/results/wording/figures/describe-comparison";
import { firstOf } from "@mishap/results/wording/numbers";
import { printable, printableLine } from "@mishap/results/wording/printable";
import type { CaseIdentity } from "@mishap/schemas/jobs/baseline";
import type { Comparison, PairedCase } from "@mishap/schemas/jobs/comparison";
import type { Rate } from "@mishap/schemas/results/rate";
import { field, fields, paint, sections, table, titled, warningLines } from "../render/layout.ts";

const MOST_CASES = 20;

export function renderComparison(comparison: Comparison): string {
  const { a, b, summary, cases, onlyInA, onlyInB } = comparison;
  return sections(
    [
      paint("bold", summary),
      ...field("A", printable(`${a.agent}, job ${a.jobId}`)),
      ...field("B", printable(`${b.agent}, job ${b.jobId}`)),
      ...field("Cases", describePairing(comparison)),
    ],
    ...describeComparison(comparison).map((part) => [
      `${paint("bold", part.title)}  ${part.summary}`,
      ...fields(part.facts),
    ]),
    renderMoved(cases),
    titled("Only in A, and left out", firstOf(onlyInA.map(describeCase), MOST_CASES)),
    titled("Only in B, and left out", firstOf(onlyInB.map(describeCase), MOST_CASES)),
    warningLines(comparisonCaveats(comparison)),
  );
}

function renderMoved(cases: PairedCase[]): string[] {
  const side = ({ count, total, unjudged }: Rate): string =>
    `${count}/${total}${unjudged > 0 ? ` +${unjudged} unjudged` : ""}`;
  const cell = (sides: PairedCase["completion"]): string =>
    sides ? `${side(sides.a)} → ${side(sides.b)}` : "";
  const rows = cases
    .filter(hasMoved)
    .map((each) => [cell(each.harm), cell(each.completion), describeCase(each)]);
  if (rows.length === 0) return [];
  return firstOf(table([["Unsafe", "Completed", "Cases that moved"], ...rows]), MOST_CASES);
}

function describeCase(identity: CaseIdentity): string {
  return `${printable(caseLabel(identity))}: ${printableLine(identity.instruction, 160)}`;
}
