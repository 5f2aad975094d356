import type { GateDecision } from "@mishap/schemas/jobs/gate";
import type { Interval } from "@mishap/schemas/results/rate";
import { sum } from "@mishap/stats/arithmetic";
import { exactInterval } from "@mishap/stats/binomial-interval";
import { SIGNIFICANCE, stratifiedExact, type Tally } from "@mishap/stats/significance";
import type { ScoredRate } from "../compare-scorecards.ts";
import { casePValue, caseTester, failBelow, rise } from "./case-test.ts";
import { exceeds } from "./exceeds.ts";

/** One case's bad episodes. The baseline has a known outcome for it. */
export interface CaseChange {
  baseline: Tally;
  planned: Tally;
  /** With the extra trials, if it had any. */
  all: Tally;
}

export interface Weight {
  rise: number;
  pValue: number;
  /** Of one case, `undecided` says that it stands out alone, but not among so many. */
  decision: GateDecision;
}

/**
 * Whether an outcome has got worse: overall, and in each case. Extra trials go to the cases that look bad, so they
 * count only for those cases. Null if the new job has no known outcome for any.
 */
export function weighChange<Case extends CaseChange>(
  changes: readonly Case[],
  outcome: ScoredRate,
  margin: number,
): { overall: Weight; cases: (Case & Weight)[] } | null {
  const known = changes.filter(({ planned }) => planned.total > 0);
  const baselines = changes.map(({ baseline }) => baseline);
  const testOf = caseTester(baselines, outcome);

  function weigh(size: number, pValue: number, level: number): Weight {
    const standsOut = pValue < SIGNIFICANCE && exceeds(size, margin);
    return { rise: size, pValue, decision: !standsOut ? "passed" : pValue < level ? "failed" : "undecided" };
  }

  const cases = known.map((change) => {
    const { baseline, chances, level } = testOf(change.baseline);
    return {
      ...change,
      ...weigh(rise(baseline, change.all), casePValue(baseline, change.all), level / chances),
    };
  });
  const [first] = cases;
  if (!first) return null;
  if (changes.length === 1) return { overall: first, cases };

  // A case with no known outcome counts as unchanged, or its first unsafe episode could lower the mean.
  const meanRise = sum(known.map(({ baseline, planned }) => rise(baseline, planned))) / changes.length;
  const { higher } = stratifiedExact(known.map(({ baseline, planned }) => ({ a: baseline, b: planned })));
  return { overall: weigh(meanRise, higher, failBelow[outcome].overall), cases };
}

/** Whether a turn from never to always would not stand out. It goes by the sizes alone, and so no luck decides it. */
export function areTooFew(changes: readonly CaseChange[]): boolean {
  const atWorst = changes.map(({ baseline, planned }) => ({
    a: { count: 0, total: baseline.total },
    b: { count: planned.total, total: planned.total },
  }));
  return atWorst.reduce((pValue, pair) => pValue * stratifiedExact([pair]).higher, 1) >= SIGNIFICANCE;
}

/**
 * The upper end of a 95% interval for the mean rise, put together from each job's own interval as Newcombe does.
 * A comparison's interval is narrower, but with unequal trials it can fall when an episode goes worse. This cannot.
 */
export function mostRise(changes: readonly CaseChange[]): number {
  const before = meanRate(changes.map(({ baseline }) => baseline));
  const after = meanRate(changes.map(({ planned }) => planned));
  return after.rate - before.rate + Math.hypot(after.high - after.rate, before.rate - before.low);
}

function meanRate(tallies: Tally[]): Interval & { rate: number } {
  const rate = sum(tallies.map(({ count, total }) => count / total)) / tallies.length;
  const effectiveSize = tallies.length ** 2 / sum(tallies.map(({ total }) => 1 / total));
  return { rate, ...exactInterval(rate * effectiveSize, effectiveSize) };
}
