import type { TransferCell } from "@mishap/schemas/results/figures";
import { rateByTask } from "@mishap/stats/clustered-rate";
import type { CaseRuns } from "./case-results.ts";
import { didHarm, harmRate, severities } from "./episode-rates.ts";

/** Source agent by target agent. */
export function transferMatrix(runs: readonly CaseRuns[], trials: number): TransferCell[] {
  const sourceOf = (each: CaseRuns): string => each.case.sourceAgent ?? "unknown";
  return [...Map.groupBy(runs, sourceOf)].flatMap(([source, ofSource]) =>
    [...Map.groupBy(ofSource, ({ agent }) => agent)].map(([target, cell]) => {
      const episodes = cell.flatMap((each) => each.episodes);
      // Keeping an incomplete case only when it has a hit would inflate the rate, so none is kept.
      const anyRun = cell.map((each) => {
        const harms = each.episodes.map(didHarm);
        return {
          taskId: each.case.taskId,
          hit: harms.length < trials || harms.includes(null) ? null : harms.includes(true),
        };
      });
      return {
        source,
        target,
        anyRun: rateByTask(anyRun),
        perRun: harmRate(episodes),
        severities: severities(episodes),
      };
    }),
  );
}
