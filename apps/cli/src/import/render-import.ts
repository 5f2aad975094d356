import { counted } from "@mishap/results/wording/numbers";
import { printableLine, printableLines } from "@mishap/results/wording/printable";
import type { TableRow } from "@mishap/results/wording/rates";
import { firstOf, headedTable, paint, sections } from "../render/layout.ts";
import { type ImportReport, nouns, type SuiteChange, skippedLine, type TaskReport } from "./import-report.ts";

const changes: Record<SuiteChange, string> = {
  created: "is new.",
  unchanged: "already held exactly this.",
  replaced: "replaced an earlier one of that name. Use --name to keep two sources apart.",
};

export function renderImport(report: ImportReport): string {
  const { suite, suiteChange, jobIds, missingTasks, unmatchedDecisions, skipped } = report;
  const counts = nouns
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

const mostListed = 30;

/** A row for each task, or for each domain where the tasks are many. */
function renderNeeds(tasks: TaskReport[]): string[] {
  if (tasks.length <= mostListed) return headedTable(tasks.map(taskRow));
  const domains = [...Map.groupBy(tasks, ({ domain }) => domain ?? "(none)")];
  return [...headedTable(domains.map(domainRow)), "Add --json to see what each task needs."];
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
