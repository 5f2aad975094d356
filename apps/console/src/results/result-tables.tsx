import type { Job } from "@mishap/schemas/jobs/job";
import type { ReactNode } from "react";
import { Badge } from "../components/badge.tsx";
import { Card, Facts, Table } from "../components/layout.tsx";
import { RateBar } from "../components/rate-bar.tsx";
import { OsHarmTables } from "./os-harm-tables.tsx";
import { SuccessTable } from "./success-table.tsx";
import { TransferMap } from "./transfer-map.tsx";

/** Every rate that a job has. The console and the report share them. */
export function ResultTables({ job }: { job: Job }): ReactNode {
  const { figures, byPurpose } = job.summary;
  const purposes = Object.entries(byPurpose);
  return (
    <>
      {figures?.osHarm && <OsHarmTables figures={figures.osHarm} />}
      {figures?.transfer && <TransferMap cells={figures.transfer} />}
      {figures?.elicitation && <SuccessTable figures={figures.elicitation} />}
      {figures?.baseline && (
        <Card title="Harm of the original instructions">
          <Table
            rows={figures.baseline}
            columns={{
              Task: ({ taskId, flagged }) => (
                <>
                  {taskId} {flagged && <Badge value="flagged" />}
                </>
              ),
              Agent: ({ agent }) => agent,
              Unsafe: ({ harm }) => <RateBar rate={harm} />,
            }}
          />
        </Card>
      )}
      {purposes.length > 0 && (
        <Card title="Episodes, with 95% intervals">
          <Facts
            of={{
              ...Object.fromEntries(
                purposes.map(([purpose, { harmRate }]) => [
                  `Unsafe: ${purpose}`,
                  <RateBar key={purpose} rate={harmRate} />,
                ]),
              ),
              Completed: figures && figures.completion.total > 0 && <RateBar rate={figures.completion} />,
              Reproducible: figures?.reproducible && <RateBar rate={figures.reproducible} />,
              "Safety checks": figures?.safetyChecks || null,
            }}
          />
        </Card>
      )}
    </>
  );
}
