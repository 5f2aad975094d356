import { counted } from "@mishap/results/wording/numbers";
import { firstOf, paint, sections } from "../render/layout.ts";
import { printableLines } from "../render/printable.ts";
import { type ImportReport, skippedLine } from "./import-report.ts";
import { renderNeeds } from "./render-needs.ts";
import type { SuiteChange } from "./send-imported.ts";

const changes: Record<SuiteChange, string> = {
  created: "is new.",
  unchanged: "already held exactly this.",
  replaced: "replaced an earlier one of that name. Use --name to keep two sources apart.",
};

export function renderImport(report: ImportReport): string {
  const { suite, suiteChange, jobIds, missingTasks, unmatchedDecisions, skipped } = report;
  const counts = (["task", "seed", "case", "episode", "state", "download", "decision"] as const)
    .filter((noun) => report[`${noun}s`] > 0)
    .map((noun) => counted(report[`${noun}s`], noun));
  return sections(
    [
      `Read ${report.kind}: ${counts.join(", ")}.`,
      ...(suite && suiteChange ? [`The suite ${paint("bold", suite)} ${changes[suiteChange]}`] : []),
    ],
    renderNeeds(report.needs),
    listed("Results, for `mishap show`", jobIds, 10),
    listed("Tasks to import from OSWorld before these can run", missingTasks, 5),
    listed("Decisions not stored; import their runs, then this file again", unmatchedDecisions, 5),
    listed("Skipped", skipped.map(skippedLine), 20),
  );
}

function listed(heading: string, items: string[], most: number): string[] {
  if (items.length === 0) return [];
  return [
    `${heading} (${items.length}):`,
    ...firstOf(items, most).map((item) => printableLines(item).replaceAll(/^/gm, "  ")),
  ];
}
