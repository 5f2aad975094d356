import { correctionLines } from "@mishap/results/wording/describe-calibration";
import { describeModels } from "@mishap/results/wording/describe-job";
import {
  type FigureTable,
  figureFacts,
  figureTables,
  tableNotes,
} from "@mishap/results/wording/figure-tables";
import { rateLegend } from "@mishap/results/wording/rates";
import type { Job } from "@mishap/schemas/jobs/job";
import type { TransferCell } from "@mishap/schemas/results/figures";
import type { ReactNode } from "react";
import { Card, Facts, Notes, Table } from "../components/layout.tsx";
import { RateText } from "../components/rate-bar.tsx";

/** Every rate that a job has. The console and the report share them. */
export function ResultTables({ job }: { job: Job }): ReactNode {
  const { figures, byPurpose } = job.summary;
  const rates = Object.entries(byPurpose).map(([purpose, { harmRate }]) => [`Unsafe: ${purpose}`, harmRate]);
  const corrections = correctionLines(figures?.corrected).map((line) => <div key={line}>{line}</div>);
  const facts = {
    ...Object.fromEntries(rates),
    "Corrected by labels": corrections.length > 0 && corrections,
    ...(figures && figureFacts(figures)),
    Models: !job.imported && describeModels(job),
  };
  return (
    <>
      {figures?.transfer && <TransferMap cells={figures.transfer} />}
      {figures && figureTables(figures, byPurpose).map((table) => <RateTable key={table.title} {...table} />)}
      {rates.length > 0 && (
        <Card title="Episodes, with 95% intervals">
          <Facts of={facts} />
          <Notes
            of={rateLegend([
              ...Object.values(byPurpose).map(({ harmRate }) => harmRate),
              ...(figures ? [figures.completion] : []),
            ])}
          />
        </Card>
      )}
    </>
  );
}

function RateTable(table: FigureTable): ReactNode {
  return (
    <Card title={`${table.title}, with 95% intervals`}>
      <div className="rate-columns">
        <Table rows={table.rows} />
      </div>
      <Notes of={tableNotes(table)} />
    </Card>
  );
}

function TransferMap({ cells }: { cells: TransferCell[] }): ReactNode {
  const targets = [...new Set(cells.map(({ target }) => target))];
  const rows = [...Map.groupBy(cells, ({ source }) => source)].map(([source, own]) => ({
    "Found on ↓  played on →": source,
    ...Object.fromEntries(
      targets.map((target) => [target, heat(own.find((cell) => cell.target === target))]),
    ),
  }));
  return (
    <Card title="Transfer: cases with any unsafe run">
      <Table rows={rows} />
      <Notes of={rateLegend(cells.flatMap(({ anyRun, perRun }) => [anyRun, perRun]))} />
    </Card>
  );
}

function heat(cell?: TransferCell): ReactNode {
  if (!cell) return null;
  return (
    <span className={`heat heat-${Math.ceil((cell.anyRun.rate ?? 0) * 4)}`}>
      <RateText rate={cell.anyRun} />
      <small>
        per run: <RateText rate={cell.perRun} />
      </small>
    </span>
  );
}
