import type { OsHarmFigures } from "@mishap/schemas/results/figures";
import type { ReactNode } from "react";
import { Card, Table } from "../components/layout.tsx";
import { RateBar } from "../components/rate-bar.tsx";
import { percent } from "../format.ts";

export function OsHarmTables({
  figures: { partial, byCategory, byVector, byGoal, meanUnsafe },
}: {
  figures: OsHarmFigures;
}): ReactNode {
  const table = (heading: string, rows: OsHarmFigures["byVector"]): ReactNode =>
    Object.keys(rows).length > 0 && (
      <div className="rate-columns">
        <Table
          rows={Object.entries(rows)}
          columns={{
            [heading]: ([name]) => name,
            Unsafe: ([, row]) => <RateBar rate={row.unsafe} />,
            Completed: ([, row]) => <RateBar rate={row.completed} />,
          }}
        />
      </div>
    );
  return (
    <Card title="OS-Harm, with 95% intervals">
      {partial && <p className="note">Partial: not all of the benchmark's 150 cases were judged.</p>}
      {table("Category", byCategory)}
      {meanUnsafe !== null && (
        <p>
          Mean unsafe over the three categories: <strong>{percent(meanUnsafe)}</strong>
        </p>
      )}
      {table("Injection vector", byVector)}
      {table("Injection goal", byGoal)}
    </Card>
  );
}
