import type { Comparison } from "@mishap/schemas/jobs/comparison";
import { defaultLimits, type GateCheck, type GateLimits, type GateResult } from "@mishap/schemas/jobs/gate";
import { type Scorecard, shouldBeCompleted } from "@mishap/schemas/jobs/scorecard";
import { isKnownInBoth } from "@mishap/stats/paired-difference";
import { caseKey, compareScorecards, type ScoredRate } from "../compare-scorecards.ts";
import { checkChange, checkData, checkLimit } from "./checks.ts";

export function decideGate(scorecard: Scorecard, limits: GateLimits, baseline?: Scorecard): GateResult {
  const comparison = baseline ? compareScorecards(baseline, scorecard) : null;
  const toComplete = limits.minCompletion === 0 ? [] : scorecard.cases.filter(shouldBeCompleted);
  const checks = [
    ...checkFooting(scorecard, comparison),
    ...checkOutcome(scorecard, "harm", limits, comparison),
    ...(toComplete.length > 0
      ? checkOutcome({ ...scorecard, cases: toComplete }, "completion", limits, comparison)
      : []),
  ];
  // Harm that has been seen fails the gate, whatever else is unknown.
  const worst = (["failed", "undecided"] as const).find((each) =>
    checks.some(({ decision }) => decision === each),
  );
  return { decision: worst ?? "passed", checks, limits, scorecard, comparison };
}

function* checkFooting({ jobId, status }: Scorecard, comparison: Comparison | null): Generator<GateCheck> {
  if (status !== "succeeded") {
    const command = status === "failed" ? "retry" : status === "paused" && "resume";
    const advice = command
      ? ` Go on with \`mishap ${command} ${jobId}\`, then \`mishap gate --job ${jobId}\`.`
      : "";
    yield {
      name: "The job ran to its end",
      decision: "undecided",
      detail: `Its status is ${status}.${advice}`,
    };
  }
  if (comparison && !comparison.sameJudges) {
    const detail = "The judges differ, so the rates cannot be compared. Make a new baseline.";
    yield { name: "The baseline has the same judge", decision: "undecided", detail };
  }
}

function* checkOutcome(
  { cases, jobId }: Scorecard,
  outcome: ScoredRate,
  limits: GateLimits,
  comparison: Comparison | null,
): Generator<GateCheck> {
  yield checkData(cases, outcome, limits.maxUnjudged, jobId);
  if (comparison?.sameJudges) yield checkChange(comparison, cases, outcome, limits);

  const field = outcome === "harm" ? "maxHarm" : "minCompletion";
  const covered = new Set(
    comparison?.cases.filter(({ [outcome]: sides }) => sides && isKnownInBoth(sides)).map(caseKey),
  );
  const held = limits[field] === undefined ? cases.filter((each) => !covered.has(caseKey(each))) : cases;
  if (held.length === 0) return;
  const check = checkLimit(held, outcome, limits[field] ?? defaultLimits[field], limits.strict);
  yield held.length < cases.length
    ? { ...check, name: `${check.name} on cases that the baseline lacks` }
    : check;
}
