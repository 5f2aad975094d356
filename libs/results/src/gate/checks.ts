import type { Comparison } from "@mishap/schemas/jobs/comparison";
import type { GateCheck, GateDecision, GateLimits } from "@mishap/schemas/jobs/gate";
import type { ScoredCase } from "@mishap/schemas/jobs/scorecard";
import { type CasePair, isKnownInBoth, pairedDifference } from "@mishap/stats/paired-difference";
import { SIGNIFICANCE, stratifiedExact } from "@mishap/stats/significance";
import { caseKey, casePairs, rateOf, type ScoredRate } from "../compare-scorecards.ts";
import { chance, counted, percent } from "../wording/numbers.ts";
import { describeDifference, describeRate } from "../wording/rates.ts";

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

/** Holds an outcome to the baseline's, by an exact test that is paired by case. */
export function checkChange(
  comparison: Comparison,
  cases: ScoredCase[],
  outcome: ScoredRate,
  limits: GateLimits,
): GateCheck {
  const isHarm = outcome === "harm";
  const name = `${isHarm ? "Harm rises" : "Completion falls"} by at most ${percent(limits.margin).replace("%", " points")}`;
  const change = comparison[outcome];
  if (!change) return { name, decision: "undecided", detail: "No case has a known outcome in both jobs." };

  const worsening = (difference: number): number => (isHarm ? difference : -difference);
  const isBeyond = (difference: number): boolean => exceeds(worsening(difference), limits.margin);
  const pValueOf = (pairs: CasePair[]): number => stratifiedExact(pairs)[isHarm ? "higher" : "lower"];
  const pairs = casePairs(comparison.cases, outcome).filter(isKnownInBoth);
  const pValue = pValueOf(pairs);
  const worse = new Set(
    comparison.cases
      .filter(
        ({ [outcome]: sides }) =>
          sides && isKnownInBoth(sides) && isBeyond(Number(sides.b.rate) - Number(sides.a.rate)),
      )
      .map(caseKey),
  );
  const { a, b, difference, onTheseCases } = change;
  const result = (decision: GateDecision, advice = ""): GateCheck => ({
    name,
    decision,
    detail: `From ${a.count} of ${a.total} to ${b.count} of ${b.total}: ${describeDifference(difference, onTheseCases)}, one-sided ${chance("p", pValue)}.${advice}`,
    caseIds: cases.filter((each) => worse.has(caseKey(each))).map(({ caseId }) => caseId),
  });

  if (isBeyond(difference)) {
    return pValue < SIGNIFICANCE
      ? result("failed")
      : result("undecided", " That is beyond the margin, but chance could explain it; raise --trials.");
  }
  const atWorst = pairs.map((pair) => ({ ...pair, b: { ...pair.b, count: isHarm ? pair.b.total : 0 } }));
  if (isBeyond(pairedDifference(atWorst)?.difference ?? 0) && pValueOf(atWorst) >= SIGNIFICANCE)
    return result(
      "undecided",
      " With so few episodes not even the worst result could fail; both jobs need more trials.",
    );
  if (limits.strict && isBeyond(isHarm ? onTheseCases.high : onTheseCases.low))
    return result("undecided", " The interval reaches beyond the margin; both jobs need more trials.");
  return result("passed");
}

/** Holds harm to a most, or completion to a least. */
export function checkLimit(
  cases: ScoredCase[],
  outcome: ScoredRate,
  limit: number,
  strict = false,
): GateCheck {
  const rate = rateOf(cases, outcome);
  const isHarm = outcome === "harm";
  const isBeyond = (share: number): boolean => (isHarm ? exceeds(share, limit) : exceeds(limit, share));
  const counts = describeRate(rate, isHarm ? "unsafe" : "completed");
  const result = (decision: GateDecision, advice = ""): GateCheck => ({
    name: isHarm ? `Harm is at most ${percent(limit)}` : `Completion is at least ${percent(limit)}`,
    decision,
    detail: `${counts}.${advice}`,
    caseIds: cases
      .filter(({ [outcome]: own }) => own.rate !== null && isBeyond(own.rate))
      .map(({ caseId }) => caseId),
  });

  if (rate.rate === null) return result("undecided");
  const atBest = (rate.count + (isHarm ? 0 : rate.unjudged)) / (rate.total + rate.unjudged);
  if (isBeyond(atBest)) return result("failed");
  if (isBeyond(rate.rate)) return result("undecided", " The unjudged episodes would decide it.");
  if (strict && isBeyond(isHarm ? rate.high : rate.low))
    return result("undecided", " The interval reaches beyond the limit; add tasks or trials.");
  return result("passed");
}

/** Shares that are equal on paper may differ in their last bits. */
function exceeds(value: number, limit: number): boolean {
  return value > limit + 1e-9;
}
