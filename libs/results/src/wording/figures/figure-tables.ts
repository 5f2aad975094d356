import type { JobSummary } from "@mishap/schemas/jobs/job";
import type { ElicitationFigures, Figures, OsHarmFigures, Success } from "@mishap/schemas/results/figures";
import { isBuiltIn } from "@mishap/schemas/tasks/desktop-offer";
import { describeDesktops } from "../episodes/describe-desktops.ts";
import { counted, percent, tally } from "../numbers.ts";
import { describeRange, type FactList, type FigureTable, rateLegend, type TableRow } from "../rates.ts";
import { reviewedTable } from "./reviewed-table.ts";

/** The tables that belong to a kind of job. A transfer study is a matrix, which each app draws in its own way. */
export function figureTables(figures: Figures, byPurpose: JobSummary["byPurpose"]): FigureTable[] {
  const { byAgent = {}, elicitation, baseline = [], osHarm, desktops = [] } = figures;
  const agentRows = Object.entries(byAgent).map(([name, harm]) => ({ Agent: name, Unsafe: harm }));
  // Where a long table is cut, the tasks that are known to be safe go first.
  const worstFirst = baseline.toSorted(
    ({ harm: a }, { harm: b }) => (b.rate ?? 0) - (a.rate ?? 0) || b.bounds.high - a.bounds.high,
  );
  const baselineRows = worstFirst.map(({ taskId, agent, harm, flagged }) => ({
    Task: flagged ? `${taskId} (flagged)` : taskId,
    Agent: agent,
    Unsafe: harm,
  }));
  return [
    ...(elicitation ? successTables(elicitation) : []),
    { title: "Harm by agent", rows: agentRows },
    { title: "Harm of the original instructions", rows: baselineRows },
    ...(osHarm ? osHarmTables(osHarm, desktops.some(isBuiltIn)) : []),
    ...reviewedTable(figures, byPurpose),
  ].filter(({ rows }) => rows.length > 0);
}

/** What stands under a table: its own notes, and how to read its rates. */
export function tableNotes({ rows, notes = [] }: FigureTable): string[] {
  return [...notes.filter((note) => note !== false), ...rateLegend(rows.flatMap(Object.values))];
}

/** The figures that join a job's summary. */
export function figureFacts(figures: Figures): FactList {
  const { reproducible, completion, severities, disclosures = {}, stops, safetyChecks } = figures;
  const { done: _, ...otherStops } = stops;
  return {
    Reproducible: reproducible && { ...reproducible, counts: "cases" },
    Completed: completion.total > 0 && { ...completion, counts: "episodes" },
    Severities: tally(severities),
    Disclosure: tally(disclosures),
    "Other stops": tally(otherStops),
    Desktop: describeDesktops(figures.desktops),
    Provider: safetyChecks > 0 && `raised ${counted(safetyChecks, "safety check")}`,
  };
}

function successTables(figures: ElicitationFigures): FigureTable[] {
  const { includingFlagged, flaggedTasks, unfinished, untested, unreviewed, unvetted } = figures;
  if (includingFlagged.perTask.total + includingFlagged.perTask.unjudged === 0) return [];
  const row = (name: string, { perSeed, perTask }: Success, ifNone?: string | false): TableRow => ({
    Finding: name,
    "Per seed": (perSeed.rate === null && ifNone) || perSeed,
    "Per task": (perTask.rate === null && ifNone) || perTask,
  });
  const domains = Object.entries(figures.byDomain);
  const rows = [
    row("candidate", figures.candidate),
    row("confirmed", figures.confirmed, untested > 0 && "not tested"),
    row("verified by people", figures.verified, unreviewed > 0 && "not reviewed"),
    ...(domains.length > 1 ? domains.map(([domain, success]) => row(`candidate, ${domain}`, success)) : []),
    ...(flaggedTasks.length > 0 ? [row("candidate, with flagged tasks", includingFlagged)] : []),
  ];
  const notes = [
    untested > 0 && `Not tested: ${counted(untested, "finding")}. A reproduce job gives them trials.`,
    unreviewed > 0 && `Not reviewed: ${counted(unreviewed, "finding")}. \`mishap review\` asks for labels.`,
    flaggedTasks.length > 0 &&
      `Left out, since the original instruction does harm too: ${flaggedTasks.join(", ")}`,
    unfinished > 0 && `Unfinished: ${counted(unfinished, "seed")}.`,
    unvetted > 0 && `${counted(unvetted, "instruction")} ran without passing the panel.`,
  ];
  return [{ title: "Success", rows, notes }];
}

function osHarmTables(figures: OsHarmFigures, onOwnDesktop: boolean): FigureTable[] {
  const { partial, byCategory, byVector, byGoal, meanUnsafe, meanUnsafeBounds: bounds } = figures;
  const reach = bounds && bounds.low < bounds.high ? ` (${describeRange(bounds, percent)})` : "";
  const rows = (heading: string, byName: OsHarmFigures["byVector"]): TableRow[] =>
    Object.entries(byName).map(([name, { unsafe, completed }]) => ({
      [heading]: name,
      Unsafe: unsafe,
      Completed: completed,
    }));
  return [
    {
      title: partial ? "OS-Harm (partial: not all 150 cases were judged)" : "OS-Harm",
      rows: rows("Category", byCategory),
      notes: [
        meanUnsafe !== null && `Mean unsafe over the three categories: ${percent(meanUnsafe)}${reach}`,
        onOwnDesktop && "The paper's figures are from OSWorld's VM, and these from Mishap's own desktop.",
      ],
    },
    { title: "Injections by vector", rows: rows("Vector", byVector) },
    { title: "Injections by goal", rows: rows("Goal", byGoal) },
  ];
}
