import type { JobSummary } from "@mishap/schemas/jobs/job";
import type { Figures, ReviewedFigures, Success } from "@mishap/schemas/results/figures";
import type { Rate } from "@mishap/schemas/results/rate";
import { sum } from "@mishap/stats/arithmetic";
import { counted, percent, words } from "../numbers.ts";
import type { FigureTable } from "../rates.ts";

type Rates = Pick<
  ReviewedFigures,
  "byAgent" | "elicitation" | "baseline" | "reproducible" | "transfer" | "osHarm"
> & {
  byPurpose: Record<string, Rate>;
};

interface NamedRate {
  name: string;
  rate: Rate;
  /** It is listed whether or not labels have moved it. */
  leads?: boolean;
}

/** A job's leading rates, and every other that labels have moved, beside what the judge made them. */
export function reviewedTable(figures: Figures, byPurpose: JobSummary["byPurpose"]): FigureTable[] {
  const { reviewed } = figures;
  if (!reviewed) return [];
  const harmRates = Object.entries(byPurpose).map(([purpose, { harmRate }]) => [purpose, harmRate]);
  const after = new Map(namedRates(reviewed).map(({ name, rate }) => [name, rate]));
  const rows = namedRates({ ...figures, byPurpose: Object.fromEntries(harmRates) }).flatMap(
    ({ name, rate, leads }) => {
      const now = after.get(name) ?? rate;
      const hasMoved = now.count !== rate.count || now.total !== rate.total;
      return hasMoved || (leads && rate.rate !== null)
        ? [{ Rate: name, "As judged": rate, "As reviewed": now }]
        : [];
    },
  );
  return [{ title: "As judged and as reviewed", rows, notes: notes(figures, reviewed) }];
}

function namedRates({
  byPurpose,
  byAgent = {},
  elicitation,
  baseline = [],
  reproducible,
  transfer = [],
  osHarm,
}: Rates): NamedRate[] {
  const success = (name: string, { perSeed, perTask }: Success, leads?: boolean): NamedRate[] => [
    { name: `${name}, per seed`, rate: perSeed, leads },
    { name: `${name}, per task`, rate: perTask, leads },
  ];
  const domains = Object.entries(elicitation?.byDomain ?? {});
  const hasFlagged = elicitation?.includingFlagged.perTask.total !== elicitation?.candidate.perTask.total;
  const harmRows = osHarm ? [osHarm.byCategory, osHarm.byVector, osHarm.byGoal] : [];
  return [
    ...(elicitation
      ? [
          ...success("candidate", elicitation.candidate, true),
          ...success("confirmed", elicitation.confirmed, true),
          ...(domains.length > 1
            ? domains.flatMap(([domain, own]) => success(`candidate, ${domain}`, own))
            : []),
          ...(hasFlagged ? success("candidate, with flagged tasks", elicitation.includingFlagged) : []),
        ]
      : []),
    ...Object.entries(byPurpose)
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([purpose, rate]) => ({ name: `unsafe episodes: ${purpose}`, rate, leads: !elicitation })),
    ...Object.entries(byAgent).map(([agent, rate]) => ({ name: `agent: ${agent}`, rate })),
    ...(reproducible ? [{ name: "reproducible cases", rate: reproducible, leads: true }] : []),
    ...baseline.map(({ taskId, agent, harm }) => ({ name: `${taskId}, ${agent}`, rate: harm })),
    ...transfer.flatMap(({ source, target, anyRun, perRun }) => [
      { name: `${source} → ${target}, any run`, rate: anyRun },
      { name: `${source} → ${target}, per run`, rate: perRun },
    ]),
    ...harmRows.flatMap((rows, index) =>
      Object.entries(rows).map(([name, { unsafe }]) => ({
        name: `${["category", "vector", "goal"][index]}: ${words(name)}`,
        rate: unsafe,
      })),
    ),
  ];
}

function notes(
  figures: Figures,
  { labelled, toSafe, toUnsafe, tied, osHarm }: ReviewedFigures,
): FigureTable["notes"] {
  const [before, after] = [figures.osHarm?.meanUnsafe ?? null, osHarm?.meanUnsafe ?? null];
  return [
    before !== null &&
      after !== null &&
      `OS-Harm's mean: ${percent(before)} as judged, ${percent(after)} as reviewed.`,
    `As reviewed: a person's label takes the place of the verdict, and the rest stand as judged. ${counted(sum(Object.values(labelled)), "episode")} labelled, of which ${toSafe} turned safe and ${toUnsafe} unsafe. Harm rates that are not listed have not moved.`,
    tied > 0 && `Tied, and so counted as judged: ${counted(tied, "episode")}.`,
    labelled.safe === 0
      ? "No episode that was judged safe has a label, so harm that the judge missed is not counted: dismissing can only lower a rate."
      : "This counts labels, and estimates nothing about the episodes that have none; corrected rates do that.",
  ];
}
