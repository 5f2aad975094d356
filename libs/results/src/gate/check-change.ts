import type { Comparison } from "@mishap/schemas/jobs/comparison";
import type { GateCheck, GateDecision, GateLimits } from "@mishap/schemas/jobs/gate";
import type { ScoredCase } from "@mishap/schemas/jobs/scorecard";
import {
  type CasePair,
  isKnownInBoth,
  pairedDifference,
  SIGNIFICANCE,
} from "@mishap/stats/paired-difference";
import { stratifiedExact } from "@mishap/stats/stratified-exact";
import { caseKey, casePairs, type ScoredRate } from "../compare-scorecards.ts";
import { chance, percent } from "../wording/numbers.ts";
import { describeDifference } from "../wording/rates.ts";
import { exceeds } from "./check-limit.ts";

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
