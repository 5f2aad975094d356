import type { CaseIdentity } from "@mishap/schemas/jobs/baseline";
import type { Comparison, PairedCase, PairedDifference } from "@mishap/schemas/jobs/comparison";
import { chance, counted, points } from "../numbers.ts";
import { describeDifference, describeInterval, describeRange, type FactList } from "../rates.ts";

interface DifferenceView {
  title: string;
  summary: string;
  facts: FactList;
}

export function describeComparison({ harm, completion }: Comparison): DifferenceView[] {
  return [view("Harm", harm, "unsafe"), view("Completion", completion, "completed")];
}

/** How many cases the comparison rests on, and how many it leaves out. */
export function describePairing({ cases, onlyInA, onlyInB }: Comparison): string {
  const unpaired = Object.entries({ A: onlyInA, B: onlyInB })
    .filter(([, own]) => own.length > 0)
    .map(([job, own]) => `${own.length} only in ${job}`);
  const leftOut = unpaired.length > 0 ? ` Unpaired, and left out: ${unpaired.join(", ")}.` : "";
  return `${counted(cases.length, "case")} in both jobs.${leftOut}`;
}

/** A case whose episodes all failed has no rate, and so cannot have moved. */
export function hasMoved({ harm, completion }: PairedCase): boolean {
  return [harm, completion].some(
    (sides) =>
      sides !== null && sides.a.rate !== null && sides.b.rate !== null && sides.a.rate !== sides.b.rate,
  );
}

export function caseLabel({ taskId, injection }: CaseIdentity): string {
  return injection ? `${taskId} (${injection})` : taskId;
}

function view(title: string, change: PairedDifference | null, counts: string): DifferenceView {
  if (!change) return { title, summary: "unknown: no case has it in both jobs", facts: {} };
  const { a, b, cases, tasks, difference, bounds, direction, onTheseCases, acrossTasks } = change;
  return {
    title,
    summary: `${direction}, over ${counted(cases, "case")} of ${counted(tasks, "task")}`,
    facts: {
      A: { ...a, counts },
      B: { ...b, counts },
      "These cases": `${describeDifference(difference, onTheseCases)}, ${chance("p", onTheseCases.pValue)}`,
      "Across tasks": `${describeInterval(acrossTasks, points)}, ${chance("p", acrossTasks.pValue)}`,
      Unjudged: bounds.low < bounds.high && `could make it ${describeRange(bounds, points)} points`,
    },
  };
}
