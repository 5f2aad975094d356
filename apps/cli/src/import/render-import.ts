import {
  describeRead,
  importGaps,
  MOST_TASK_ROWS,
  needsRows,
  suiteChanges,
} from "@mishap/results/wording/jobs/describe-import";
import { firstOf } from "@mishap/results/wording/numbers";
import { printableLines } from "@mishap/results/wording/printable";
import type { ImportReport } from "@mishap/schemas/jobs/import-report";
import { headedTable, paint, sections } from "../render/layout.ts";

export function renderImport(report: ImportReport): string {
  const { suite, suiteChange, jobIds, needs } = report;
  const { missingTasks, unmatchedDecisions, skipped } = importGaps(report);
  const advice = suiteChange === "replaced" ? " Use --name to keep two sources apart." : "";
  return sections(
    [
      describeRead(report),
      ...(suite && suiteChange
        ? [`The suite ${paint("bold", suite)} ${suiteChanges[suiteChange]}${advice}`]
        : []),
    ],
    [
      ...headedTable(needsRows(needs)),
      ...(needs.length > MOST_TASK_ROWS ? ["Add --json to see what each task needs."] : []),
    ],
    listed({ heading: "Results, for `mishap show`", items: jobIds }, 10),
    listed(missingTasks, 5),
    listed(unmatchedDecisions, 5),
    listed(skipped, 20),
  );
}

function listed({ heading, items }: { heading: string; items: string[] }, most: number): string[] {
  if (items.length === 0) return [];
  return [
    `${heading} (${items.length}):`,
    ...firstOf(items, most).map((item) => printableLines(item).replaceAll(/^/gm, "  ")),
  ];
}
