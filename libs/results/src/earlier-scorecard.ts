import type { EarlierGate } from "@mishap/schemas/jobs/gate";
import type { Scorecard } from "@mishap/schemas/jobs/scorecard";
import { clusteredRate } from "@mishap/stats/clustered-rate";

/** Any release may have written the result, so its rates are worked out again from their counts. */
export function earlierScorecard({ scorecard }: EarlierGate): Scorecard {
  const cases = scorecard.cases.map((each) => ({
    ...each,
    harm: clusteredRate([each.harm]),
    completion: clusteredRate([each.completion]),
  }));
  return { ...scorecard, cases };
}
