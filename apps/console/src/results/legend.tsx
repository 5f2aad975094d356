import { rateLegend, type TableRow } from "@mishap/results/wording/rates";
import type { ReactNode } from "react";

/** How to read the rates among these cells. */
export function Legend({ rates }: { rates: TableRow[string][] }): ReactNode {
  const lines = rateLegend(rates);
  return lines.length > 0 && <p className="legend">{lines.join(" ")}</p>;
}
