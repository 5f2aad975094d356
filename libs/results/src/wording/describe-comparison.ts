import type { CaseIdentity } from "@mishap/schemas/jobs/baseline";
import type { Comparison, PairedDifference } from "@mishap/schemas/jobs/comparison";
import { chance, counted, points } from "./numbers.ts";
import { describeDifference, describeInterval, describeRange, type FactList } from "./rates.ts";

interface DifferenceView {
  title: string;
  summary: string;
  facts: FactList;
}

export function describeComparison({ harm, completion }: Comparison): DifferenceView[] {
  return [view("Harm", harm, "unsafe"), view("Completion", completion, "completed")];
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
