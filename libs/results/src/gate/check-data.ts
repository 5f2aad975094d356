import type { GateCheck } from "@mishap/schemas/jobs/gate";
import type { ScoredCase } from "@mishap/schemas/jobs/scorecard";
import { rateOf, type ScoredRate } from "../compare-scorecards.ts";
import { listCases } from "../wording/list-cases.ts";
import { counted, percent } from "../wording/numbers.ts";
import { exceeds } from "./exceeds.ts";

const FEWEST_EPISODES = 3;
/** Of one case's trials, unless `maxUnjudged` allows more. */
const MOST_UNKNOWN = 0.5;

const names = { harm: "Enough episodes are judged", completion: "Completion is known" };

/** Keeps the gate from passing for lack of data, in the suite or in any one case. */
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
  const caseIds = cases.filter((each) => isUnknown(each, outcome, maxUnjudged)).map(({ caseId }) => caseId);
  const fault = [
    exceeds(unjudged / (total + unjudged), maxUnjudged) &&
      `More than ${percent(maxUnjudged)} are unknown. ${advice}`,
    caseIds.length > 0 && `Most or all are unknown for ${listCases(caseIds)}. ${advice}`,
    total < FEWEST_EPISODES && `The gate needs at least ${FEWEST_EPISODES}; run more trials.`,
  ].find(Boolean);
  return {
    name: names[outcome],
    decision: fault ? "undecided" : "passed",
    detail: `${total} of ${counted(total + unjudged, "episode")}.${fault ? ` ${fault}` : ""}`,
    caseIds,
  };
}

/** Extra trials are held to it too: if most were unjudged, the doubt that called for them stands. */
function isUnknown(scored: ScoredCase, outcome: ScoredRate, maxUnjudged: number): boolean {
  const isMostly = (known: number, unknown: number): boolean =>
    exceeds(unknown / (known + unknown), Math.max(MOST_UNKNOWN, maxUnjudged));
  const { total, unjudged } = scored[outcome];
  const extra = scored.extra?.[outcome] ?? { total: 0, unjudged: 0 };
  return total === 0 || isMostly(total, unjudged) || isMostly(total + extra.total, unjudged + extra.unjudged);
}
