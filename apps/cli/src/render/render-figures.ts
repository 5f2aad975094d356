import { type FigureTable, figureTables } from "@mishap/results/wording/figure-tables";
import { tally } from "@mishap/results/wording/numbers";
import { shortRate } from "@mishap/results/wording/rates";
import type { Figures } from "@mishap/schemas/results/figures";
import { paint, table, titled } from "./layout.ts";
import { printable } from "./printable.ts";

/** The tables that belong to a kind of job, each as a group of lines. */
export function renderFigures(figures: Figures): string[][] {
  const transfer = (figures.transfer ?? []).map(({ source, target, anyRun, perRun, severities }) => ({
    Source: source,
    Target: target,
    "Any run unsafe": anyRun,
    "Per run": perRun,
    Severities: tally(severities),
  }));
  return [...figureTables(figures), { title: "Transfer", rows: transfer }].map(renderTable);
}

function renderTable({ title, rows, notes = [] }: FigureTable): string[] {
  if (!rows[0]) return [];
  const headings = Object.keys(rows[0]).map((heading) => paint("dim", heading.toUpperCase()));
  const cells = rows.map((row) =>
    Object.values(row).map((cell) => (typeof cell === "string" ? printable(cell) : shortRate(cell))),
  );
  const remarks = notes.filter((note) => note !== false).map(printable);
  return titled(`${title} [95% intervals]`, [...table([headings, ...cells]).split("\n"), ...remarks]);
}
