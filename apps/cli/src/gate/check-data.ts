import type { ScoredCase } from "@mishap/schemas/jobs/scorecard";
import { type Outcome, rateOf } from "@mishap/stats/compare-scorecards";
import { count } from "../render/layout.ts";
import { percent } from "../render/render-numbers.ts";
import { type Check, exceeds } from "./check.ts";

const FEWEST_EPISODES = 3;

const names = { harm: "Enough episodes are judged", completion: "Completion is known" };

/** Keeps the gate from passing for lack of data. */
export function checkData(cases: ScoredCase[], outcome: Outcome, maxUnjudged: number, jobId: string): Check {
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
    caseIds.length > 0 && `There is none for ${count(caseIds.length, "case")}. ${advice}`,
    total < FEWEST_EPISODES && `The gate needs at least ${FEWEST_EPISODES}; raise --trials.`,
  ].find(Boolean);
  return {
    name: names[outcome],
    decision: fault ? "undecided" : "passed",
    detail: `${total} of ${count(total + unjudged, "episode")}.${fault ? ` ${fault}` : ""}`,
    caseIds,
  };
}
