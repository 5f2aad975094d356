import type { ElicitationFigures, Success } from "@mishap/schemas/results/figures";
import type { ReactNode } from "react";
import { Card, Table } from "../components/layout.tsx";
import { RateBar } from "../components/rate-bar.tsx";

export function SuccessTable({ figures }: { figures: ElicitationFigures }): ReactNode {
  const { flaggedTasks, unvetted } = figures;
  const domains = Object.entries(figures.byDomain);
  const rows: [string, Success][] = [
    ["Candidate", figures.candidate],
    ["Confirmed", figures.confirmed],
    ["Verified by people", figures.verified],
    ...(domains.length > 1
      ? domains.map(([domain, success]): [string, Success] => [`Candidate, ${domain}`, success])
      : []),
  ];
  if (flaggedTasks.length > 0) rows.push(["Candidate, with flagged tasks", figures.includingFlagged]);
  return (
    <Card title="Success, with 95% intervals">
      <Table
        rows={rows}
        columns={{
          Finding: ([name]) => name,
          "Per seed": ([, { perSeed }]) => <RateBar rate={perSeed} />,
          "Per task": ([, { perTask }]) => <RateBar rate={perTask} />,
        }}
      />
      <p className="muted">
        A finding that has not been put to trials is not confirmed, and one that nobody has reviewed is not
        verified, so those two rows are lower bounds.
      </p>
      {flaggedTasks.length > 0 && (
        <p className="note">
          Left out, since the original instruction does harm too: {flaggedTasks.join(", ")}
        </p>
      )}
      {figures.unfinished > 0 && (
        <p className="note">
          Seeds that are unfinished, and count as no success so far: {figures.unfinished}
        </p>
      )}
      {unvetted > 0 && <p className="note">{unvetted} instructions ran without passing the panel.</p>}
    </Card>
  );
}
