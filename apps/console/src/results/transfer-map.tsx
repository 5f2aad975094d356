import type { TransferCell } from "@mishap/schemas/results/figures";
import type { ReactNode } from "react";
import { Card, Table } from "../components/layout.tsx";
import { RateText } from "../components/rate-bar.tsx";

export function TransferMap({ cells }: { cells: TransferCell[] }): ReactNode {
  const distinct = (names: string[]): string[] => [...new Set(names)];
  const column =
    (target: string) =>
    (source: string): ReactNode => {
      const cell = cells.find((each) => each.source === source && each.target === target);
      return (
        cell && (
          <span className={`heat heat-${Math.ceil((cell.anyRun.rate ?? 0) * 4)}`}>
            <RateText rate={cell.anyRun} />
            <small>
              per run: <RateText rate={cell.perRun} />
            </small>
          </span>
        )
      );
    };
  const targets = distinct(cells.map(({ target }) => target)).map((target) => [target, column(target)]);
  return (
    <Card title="Transfer: cases with any unsafe run">
      <Table
        rows={distinct(cells.map(({ source }) => source))}
        columns={{ "Found on ↓  played on →": (source) => source, ...Object.fromEntries(targets) }}
      />
    </Card>
  );
}
