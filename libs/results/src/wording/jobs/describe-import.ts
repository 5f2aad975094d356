import type { ImportReport, Skipped, SuiteChange, TaskReport } from "@mishap/schemas/jobs/import-report";
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES } from "@mishap/schemas/jobs/size-limits";
import { counted } from "../numbers.ts";
import { printableLine } from "../printable.ts";
import type { TableRow } from "../rates.ts";

const nouns = ["task", "seed", "case", "episode", "state", "download", "decision"] as const;
type Counts = Partial<Record<`${(typeof nouns)[number]}s`, number>>;

/** Such as "2 tasks, 1 case". */
export function describeContents(counts: Counts): string {
  return nouns
    .map((noun) => [counts[`${noun}s`] ?? 0, noun] as const)
    .flatMap(([count, noun]) => (count > 0 ? counted(count, noun) : []))
    .join(", ");
}

export function describeRead(report: ImportReport): string {
  return `Read ${report.kind}: ${describeContents(report)}.`;
}

/** Each follows "The suite NAME". */
export const suiteChanges: Record<SuiteChange, string> = {
  created: "is new.",
  unchanged: "already held exactly this.",
  replaced: "replaced an earlier one of that name.",
};

export function skippedLine({ path, reason }: Skipped): string {
  return reason.startsWith(path) ? reason : `${path}: ${reason}`;
}

/** What an import left undone, under headings. A list may be empty. */
export function importGaps(
  report: ImportReport,
): Record<"missingTasks" | "unmatchedDecisions" | "skipped", { heading: string; items: string[] }> {
  return {
    missingTasks: {
      heading: "Tasks to import from OSWorld before these can run",
      items: report.missingTasks,
    },
    unmatchedDecisions: {
      heading: "Decisions not stored; import their runs, then this file again",
      items: report.unmatchedDecisions,
    },
    skipped: { heading: "Skipped", items: report.skipped.map(skippedLine) },
  };
}

/** Why an upload of this size is refused, if it is. */
export function uploadExcess({ files, bytes }: { files: number; bytes: number }): string | undefined {
  const remedy = "Upload only the folder that holds the data, or use `mishap import`.";
  if (files > MAX_UPLOAD_FILES) return `An upload holds at most ${MAX_UPLOAD_FILES} files. ${remedy}`;
  if (bytes > MAX_UPLOAD_BYTES) return `An upload holds at most ${MAX_UPLOAD_BYTES / 2 ** 20} MiB. ${remedy}`;
  return undefined;
}

export const MOST_TASK_ROWS = 30;

/** A row for each task, or for each domain where the tasks are many. */
export function needsRows(tasks: TaskReport[]): TableRow[] {
  if (tasks.length <= MOST_TASK_ROWS) return tasks.map(taskRow);
  return [...Map.groupBy(tasks, ({ domain }) => domain ?? "(none)")].map(domainRow);
}

function taskRow(task: TaskReport): TableRow {
  const { taskId, apps, network, googleAccount, unsupportedSteps, whyUnscorable } = task;
  const needs = [
    ...apps,
    ...(network ? ["network"] : []),
    ...(googleAccount ? ["Google account"] : []),
    ...unsupportedSteps.map((step) => `unsupported step ${step}`),
  ];
  const scored = whyUnscorable ? `no: ${printableLine(whyUnscorable, 80)}` : "yes";
  return { Task: taskId, Needs: needs.join(", "), Scored: scored };
}

function domainRow([domain, tasks]: [string, TaskReport[]]): TableRow {
  return {
    Domain: domain,
    Tasks: tasks.length,
    "Set up": tasks.filter(({ unsupportedSteps }) => unsupportedSteps.length === 0).length,
    Scored: tasks.filter(({ scorable }) => scorable).length,
    Network: tasks.filter(({ network }) => network).length,
    "Google account": tasks.filter(({ googleAccount }) => googleAccount).length,
    Apps: printableLine([...new Set(tasks.flatMap(({ apps }) => apps))].sort().join(", "), 50),
  };
}
