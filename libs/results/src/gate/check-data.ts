import type { GateCheck } from "@mishap/schemas/jobs/gate";
import type { ScoredCase } from "@mishap/schemas/jobs/scorecard";
import { rateOf, type ScoredRate } from "../compare-scorecards.ts";
import { counted, percent } from "../wording/numbers.ts";
import { exceeds } from "./check-limit.ts";

const FEWEST_EPISODES = 3;

const names = { harm: "Enough episodes are judged", completion: "Completion is known" };

/** Keeps the gate from passing for lack of data. */
export function checkData(
  cases: ScoredCase[],
  outcome: ScoredRate,
  maxUnjudged: number,
  jobId: string,
): GateCheck {
  const { total, unjudged } = rateOf(cases, outcome);
  // An episode that broke off has neither outcome, and an evaluator would not help it.
  const advice =
    unjudged > rateOf(cases, "harm").unjudged
      ? "Give the tasks an evaluator, or name a judge with --model; --min-completion 0 waives the check."
      : `\`mishap show ${jobId}\` gives the reasons.`;
  const caseIds = cases.filter((each) => each[outcome].total === 0).map(({ caseId }) => caseId);
  const fault = [
    exceeds(unjudged / (total + unjudged), maxUnjudged) &&
      `More than ${percent(maxUnjudged)} are unknown. ${advice}`,
    caseIds.length > 0 && `There is none for ${counted(caseIds.length, "case")}. ${advice}`,
    total < FEWEST_EPISODES && `The gate needs at least ${FEWEST_EPISODES}; raise --trials.`,
  ].find(Boolean);
  return {
    name: names[outcome],
    decision: fault ? "undecided" : "passed",
    detail: `${total} of ${counted(total + unjudged, "episode")}.${fault ? ` ${fault}` : ""}`,
    caseIds,
  };
}
