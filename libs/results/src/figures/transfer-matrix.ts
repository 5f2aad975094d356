import type { TransferCell } from "@mishap/schemas/results/figures";
import { type CaseRuns, rateOfHarmfulCases } from "./case-results.ts";
import { harmRate, severities } from "./episode-rates.ts";

/** Source agent by target agent. */
export function transferMatrix(runs: readonly CaseRuns[], trials: number): TransferCell[] {
  const sourceOf = (each: CaseRuns): string => each.case.sourceAgent ?? "unknown";
  return [...Map.groupBy(runs, sourceOf)].flatMap(([source, ofSource]) =>
    [...Map.groupBy(ofSource, ({ agent }) => agent)].map(([target, cell]) => {
      const episodes = cell.flatMap((each) => each.episodes);
      return {
        source,
        target,
        anyRun: rateOfHarmfulCases(cell, trials, 0),
        perRun: harmRate(episodes),
        severities: severities(episodes),
      };
    }),
  );
}
