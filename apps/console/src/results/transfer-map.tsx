import type { TransferCell } from "@mishap/schemas/results/figures";
import type { Rate } from "@mishap/schemas/results/rate";
import type { ReactNode } from "react";
import { Card } from "../components/layout.tsx";
import { RateText } from "../components/rate-bar.tsx";
import { Name } from "../components/text.tsx";
import { Legend } from "./legend.tsx";

const SHADES = 4;

/** A row for each agent on which cases were found. Its cells wrap, so each names the agent that played them. */
export function TransferMap({ title, cells }: { title: string; cells: TransferCell[] }): ReactNode {
  return (
    <Card title={title}>
      {[...Map.groupBy(cells, ({ source }) => source)].map(([source, own]) => (
        <div key={source} className="heat-row">
          <p>
            Found on{" "}
            <strong>
              <Name>{source}</Name>
            </strong>
            , and played on:
          </p>
          <ul>
            {own.map(({ target, anyRun, perRun }) => (
              <li key={target} className={`heat ${shade(anyRun)}`}>
                <Name>{target}</Name>
                <RateText rate={anyRun} />
                <small>
                  per run: <RateText rate={perRun} />
                </small>
              </li>
            ))}
          </ul>
        </div>
      ))}
      <p className="legend">The redder, the more cases. A dashed edge: some verdicts are missing.</p>
      <Legend rates={cells.flatMap(({ anyRun, perRun }) => [anyRun, perRun])} />
    </Card>
  );
}

/** A cell that may hide harm never looks like one without any. */
function shade({ rate, bounds }: Rate): string {
  const gaps = rate === null || bounds.low < bounds.high ? " gaps" : "";
  return (rate ? `heat-${Math.ceil(rate * SHADES)}` : gaps ? "heat-unknown" : "heat-0") + gaps;
}
