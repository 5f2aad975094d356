import type { GateCheck, GateDecision } from "@mishap/schemas/jobs/gate";
import type { ScoredCase } from "@mishap/schemas/jobs/scorecard";
import { rateOf, type ScoredRate } from "../compare-scorecards.ts";
import { percent } from "../wording/numbers.ts";
import { describeRate } from "../wording/rates.ts";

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
export function exceeds(value: number, limit: number): boolean {
  return value > limit + 1e-9;
}
