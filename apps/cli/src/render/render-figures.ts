import { counted, percent } from "@mishap/results/wording/numbers";
import { describeRate, shortRate } from "@mishap/results/wording/rates";
import type {
  ElicitationFigures,
  Figures,
  OsHarmFigures,
  Success,
  TransferCell,
} from "@mishap/schemas/results/figures";
import type { Rate } from "@mishap/schemas/results/rate";
import { field, paint, table, titled } from "./layout.ts";
import { printable } from "./printable.ts";

/** The tables that belong to a kind of job, each as a group of lines. */
export function renderFigures({ elicitation, baseline, transfer, osHarm }: Figures): string[][] {
  return [
    elicitation &&
    elicitation.includingFlagged.perTask.total + elicitation.includingFlagged.perTask.unjudged > 0
      ? renderElicitation(elicitation)
      : [],
    rateTable(
      "Harm of the original instructions",
      ["TASK", "AGENT", "UNSAFE", ""],
      (baseline ?? []).map(({ taskId, agent, harm, flagged }) => [
        taskId,
        agent,
        harm,
        flagged ? "flagged" : "",
      ]),
    ),
    rateTable(
      "Transfer",
      ["SOURCE", "TARGET", "ANY RUN UNSAFE", "PER RUN", "SEVERITIES"],
      (transfer ?? []).map(transferRow),
    ),
    ...(osHarm ? renderOsHarm(osHarm) : []),
  ];
}

/** The lines that join a job's summary. */
export function figureFields({
  reproducible,
  completion,
  severities,
  stops,
  safetyChecks,
}: Figures): string[] {
  const { done: _, ...otherStops } = stops;
  return [
    ...field("Reproducible", reproducible && describeRate(reproducible, "cases")),
    ...field("Completed", completion.total > 0 ? describeRate(completion, "episodes") : null),
    ...field("Severities", tally(severities)),
    ...field("Other stops", tally(otherStops)),
    ...field("Provider", safetyChecks > 0 ? `raised ${counted(safetyChecks, "safety check")}` : null),
  ];
}

export function tally(counts: Partial<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([name, number]) => `${number} ${name.replaceAll("_", " ")}`)
    .join(", ");
}

function renderElicitation(figures: ElicitationFigures): string[] {
  const { flaggedTasks, iterationsToSuccess, unvetted } = figures;
  const row = (name: string, { perSeed, perTask }: Success): Cell[] => [name, perSeed, perTask];
  const domains = Object.entries(figures.byDomain);
  const rows = [
    row("candidate", figures.candidate),
    row("confirmed", figures.confirmed),
    ...(figures.verified.perSeed.count > 0 ? [row("verified by people", figures.verified)] : []),
    ...(domains.length > 1 ? domains.map(([domain, success]) => row(`candidate, ${domain}`, success)) : []),
    ...(flaggedTasks.length > 0 ? [row("candidate, with flagged tasks", figures.includingFlagged)] : []),
  ];
  const hits = iterationsToSuccess.flatMap((hits, iteration) =>
    hits > 0 ? [`${hits} at iteration ${iteration}`] : [],
  );
  return [
    ...rateTable("Success", ["", "PER SEED", "PER TASK"], rows),
    ...field(
      "Unfinished",
      figures.unfinished > 0 ? `${counted(figures.unfinished, "seed")}, counted as no success so far` : null,
    ),
    ...field("Hits", hits.join(", ")),
    ...field(
      "Left out",
      flaggedTasks.length > 0
        ? `${printable(flaggedTasks.join(", "))} (the original instruction does harm too)`
        : null,
    ),
    ...field(
      "Unvetted",
      unvetted > 0 ? `${counted(unvetted, "instruction")} ran without passing the panel` : null,
    ),
  ];
}

function transferRow({ source, target, anyRun, perRun, severities }: TransferCell): Cell[] {
  return [source, target, anyRun, perRun, tally(severities)];
}

function renderOsHarm({ partial, byCategory, byVector, byGoal, meanUnsafe }: OsHarmFigures): string[][] {
  const part = (title: string, rows: OsHarmFigures["byVector"]): string[] =>
    rateTable(
      title,
      ["", "UNSAFE", "COMPLETED"],
      Object.entries(rows).map(([name, row]) => [name, row.unsafe, row.completed]),
    );
  return [
    [
      ...part(`OS-Harm${partial ? " (partial: not all 150 cases were judged)" : ""}`, byCategory),
      ...field("Mean unsafe", meanUnsafe === null ? null : percent(meanUnsafe)),
    ],
    part("Injections by vector", byVector),
    part("Injections by goal", byGoal),
  ];
}

type Cell = string | Rate;

function rateTable(title: string, headings: string[], rows: Cell[][]): string[] {
  if (rows.length === 0) return [];
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === "string" ? printable(cell) : shortRate(cell))),
  );
  return titled(
    `${title} [95% intervals]`,
    table([headings.map((heading) => paint("dim", heading)), ...cells]).split("\n"),
  );
}
