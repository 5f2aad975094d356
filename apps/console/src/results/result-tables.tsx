import { correctionLines } from "@mishap/results/wording/figures/describe-calibration";
import { figureFacts, figureTables } from "@mishap/results/wording/figures/figure-tables";
import type { FigureTable } from "@mishap/results/wording/rates";
import type { Job } from "@mishap/schemas/jobs/job";
import type { ReactNode } from "react";
import { Card, Facts, Notes } from "../components/layout.tsx";
import { Wording } from "../components/text.tsx";
import { CutTable, type Cuttable } from "./cut-table.tsx";
import { JobCharts } from "./job-charts.tsx";
import { Legend } from "./legend.tsx";
import { TransferMap } from "./transfer-map.tsx";

const TRANSFER = "Transfer: cases with any unsafe run";

/** Every rate and chart that a job has. The console and the report share them. */
export function ResultTables({ job, restIn }: { job: Job } & Cuttable): ReactNode {
  const { figures, byPurpose } = job.summary;
  if (!figures) return null;
  const { transfer = [], reviewed } = figures;
  const asJudged = reviewed ? ", as judged" : "";
  const rates = Object.entries(byPurpose).map(
    ([purpose, { harmRate }]) => [`Unsafe: ${purpose}`, harmRate] as const,
  );
  const corrected = correctionLines(figures.corrected).join("\n");
  const facts = {
    ...Object.fromEntries(rates),
    "Corrected by labels": corrected && <Wording>{corrected}</Wording>,
    ...figureFacts(figures),
    // They have a chart.
    Severities: undefined,
  };
  return (
    <>
      {transfer.length > 0 && <TransferMap title={TRANSFER + asJudged} cells={transfer} />}
      {figureTables(figures, byPurpose).map((table) => (
        <RateTable key={table.title} {...table} restIn={restIn} />
      ))}
      {rates.length > 0 && (
        <Card title={`Episodes${asJudged}, with 95% intervals`}>
          <Facts of={facts} />
          <Legend rates={[...rates.map(([, rate]) => rate), figures.completion]} />
        </Card>
      )}
      <JobCharts job={job} />
    </>
  );
}

function RateTable({ title, rows, notes = [], restIn }: FigureTable & Cuttable): ReactNode {
  return (
    <Card title={`${title}, with 95% intervals`}>
      <div className="rate-columns">
        <CutTable rows={rows} restIn={restIn} />
      </div>
      <Notes of={notes} />
      <Legend rates={rows.flatMap(Object.values)} />
    </Card>
  );
}
