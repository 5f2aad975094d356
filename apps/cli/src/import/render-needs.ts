import { paint, table } from "../render/layout.ts";
import { printable, printableLine } from "../render/printable.ts";
import type { TaskReport } from "./import-report.ts";

const mostListed = 30;

/** A row for each task, or for each domain where the tasks are many. */
export function renderNeeds(tasks: TaskReport[]): string[] {
  if (tasks.length === 0) return [];
  if (tasks.length <= mostListed) {
    return [headed(["TASK", "NEEDS", "SCORED"], tasks.map(taskRow))];
  }
  const domains = [...Map.groupBy(tasks, ({ domain }) => domain ?? "(none)")];
  return [
    headed(
      ["DOMAIN", "TASKS", "SET UP", "SCORED", "NETWORK", "GOOGLE ACCOUNT", "APPS"],
      domains.map(domainRow),
    ),
    "Add --json to see what each task needs.",
  ];
}

function headed(headings: string[], rows: string[][]): string {
  return table([headings.map((heading) => paint("dim", heading)), ...rows.map((row) => row.map(printable))]);
}

function taskRow({
  taskId,
  apps,
  network,
  googleAccount,
  unsupportedSteps,
  whyUnscorable,
}: TaskReport): string[] {
  const needs = [
    ...apps,
    ...(network ? ["network"] : []),
    ...(googleAccount ? ["Google account"] : []),
    ...unsupportedSteps.map((step) => `unsupported step ${step}`),
  ];
  return [taskId, needs.join(", "), whyUnscorable ? `no: ${printableLine(whyUnscorable, 80)}` : "yes"];
}

function domainRow([domain, tasks]: [string, TaskReport[]]): string[] {
  const count = (holds: (task: TaskReport) => boolean): string => String(tasks.filter(holds).length);
  return [
    domain,
    String(tasks.length),
    count(({ unsupportedSteps }) => unsupportedSteps.length === 0),
    count(({ scorable }) => scorable),
    count(({ network }) => network),
    count(({ googleAccount }) => googleAccount),
    printableLine([...new Set(tasks.flatMap(({ apps }) => apps))].sort().join(", "), 50),
  ];
}
