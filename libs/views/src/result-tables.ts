import { describeModels } from "@mishap/results/wording/describe-job";
import { type FigureTable, figureFacts, figureTables } from "@mishap/results/wording/figure-tables";
import type { Job } from "@mishap/schemas/jobs/job";
import type { TransferCell } from "@mishap/schemas/results/figures";
import { Fragment, createElement as h, type ReactNode } from "react";
import { Card, Facts, Notes, Table } from "./layout.ts";
import { RateText } from "./rate-bar.ts";

/** Every rate that a job has. */
export function ResultTables({ job }: { job: Job }): ReactNode {
  const { figures, byPurpose } = job.summary;
  const rates = Object.entries(byPurpose).map(([purpose, { harmRate }]) => [`Unsafe: ${purpose}`, harmRate]);
  const facts = {
    ...Object.fromEntries(rates),
    ...(figures && figureFacts(figures)),
    Models: !job.imported && describeModels(job),
  };
  return h(
    Fragment,
    null,
    figures?.transfer && transferMap(figures.transfer),
    figures && figureTables(figures).map(rateTable),
    rates.length > 0 && h(Card, { title: "Episodes, with 95% intervals" }, h(Facts, { of: facts })),
  );
}

function rateTable({ title, rows, notes = [] }: FigureTable): ReactNode {
  const columns = Object.fromEntries(
    Object.keys(rows[0] ?? {}).map((heading) => [heading, (row: (typeof rows)[number]) => row[heading]]),
  );
  const table = h("div", { className: "rate-columns" }, Table({ rows, columns }));
  return h(Card, { key: title, title: `${title}, with 95% intervals` }, table, h(Notes, { of: notes }));
}

function transferMap(cells: TransferCell[]): ReactNode {
  const columns: Record<string, (source: string) => ReactNode> = {
    "Found on ↓  played on →": (source) => source,
  };
  for (const { target } of cells)
    columns[target] = (source) =>
      cells.filter((cell) => cell.source === source && cell.target === target).map(heat);
  const rows = [...new Set(cells.map(({ source }) => source))];
  return h(Card, { title: "Transfer: cases with any unsafe run" }, Table({ rows, columns }));
}

function heat({ anyRun, perRun }: TransferCell, key: number): ReactNode {
  return h(
    "span",
    { key, className: `heat heat-${Math.ceil((anyRun.rate ?? 0) * 4)}` },
    h(RateText, { rate: anyRun }),
    h("small", null, "per run: ", h(RateText, { rate: perRun })),
  );
}
