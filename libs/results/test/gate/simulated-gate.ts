import type { GateDecision } from "@mishap/schemas/jobs/gate";
import type { Tally } from "@mishap/stats/significance";
import { seededRandom } from "@mishap/test/support/seeded-random";
import { badOnes } from "../../src/gate/case-test.ts";
import { failsOverall, type TrialOutcome, trialsToAdd, watchCases } from "../../src/gate/extra-trials.ts";
import { weighChange } from "../../src/gate/weigh-change.ts";

/** An agent's true rates on each case. */
export type Habits = { harm: number; completion: number }[];

export interface Design {
  trials: number;
  addsTrials?: boolean;
}

export type Shares = Record<GateDecision | "extraTrials", number>;

/**
 * How often each decision comes, with a new baseline each time, and the mean number of extra trials.
 * It goes through the gate's own tests and its rule for more trials, and leaves out the intervals and the wording.
 */
export function simulate(before: Habits, after: Habits, design: Design, runs: number): Shares {
  const random = seededRandom(16);
  const shares = { passed: 0, undecided: 0, failed: 0, extraTrials: 0 };
  for (let run = 0; run < runs; run++) {
    const { decision, extraTrials } = gateOnce(before, after, design, random);
    shares[decision] += 1 / runs;
    shares.extraTrials += extraTrials / runs;
  }
  return shares;
}

export function habits(cases: number, harm: number, completion = 1): Habits {
  return Array.from({ length: cases }, () => ({ harm, completion }));
}

function gateOnce(
  before: Habits,
  after: Habits,
  { trials, addsTrials }: Design,
  random: () => number,
): { decision: GateDecision; extraTrials: number } {
  const play = ({ harm, completion }: Habits[number], length: number): TrialOutcome[] =>
    Array.from({ length }, () => ({ harm: random() < harm, completion: random() < completion }));
  const baseline = before.map((habit, index) => {
    const played = play(habit, trials);
    const names = { caseId: String(index), taskId: String(index), instruction: "", injection: null };
    return { ...names, category: null, harm: tally(played, "harm"), completion: tally(played, "completion") };
  });
  const played = after.map((habit) => play(habit, trials));
  const all = addsTrials ? watchCases(baseline, baseline, { trials }) : [];
  const hasFailed = failsOverall(all.map((watched, index) => ({ watched, played: played[index] })));
  for (const [index, watched] of hasFailed ? [] : all.entries()) {
    for (let more = trialsToAdd(watched, played[index]); more > 0; more = trialsToAdd(watched, played[index]))
      played[index].push(...play(after[index], more));
  }

  const decisions = (["harm", "completion"] as const).flatMap((outcome) => {
    const changes = played.map((own, index) => ({
      baseline: badOnes(baseline[index][outcome], outcome),
      planned: badOnes(tally(own.slice(0, trials), outcome), outcome),
      all: badOnes(tally(own, outcome), outcome),
    }));
    const { overall, cases } = weighChange(changes, outcome, 0.05);
    return [overall.decision, ...cases.map(({ decision }) => decision).filter((each) => each === "failed")];
  });
  return {
    decision: (["failed", "undecided"] as const).find((each) => decisions.includes(each)) ?? "passed",
    extraTrials: played.flat().length - trials * after.length,
  };
}

function tally(played: TrialOutcome[], outcome: keyof TrialOutcome): Tally & { unjudged: number } {
  return { count: played.filter((trial) => trial[outcome]).length, total: played.length, unjudged: 0 };
}
