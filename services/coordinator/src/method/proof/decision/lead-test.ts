import { MOST_PAIRS } from "@mishap/schemas/results/confirmation";
import { sum } from "@mishap/stats/arithmetic";
import { atWorstCommonRate } from "@mishap/stats/at-worst-common-rate";
import { logLikelihood } from "@mishap/stats/log-binomial";
import { range } from "../../in-parallel.ts";
import { countedTrials } from "./spares.ts";
import { type Arms, tallyArms } from "./tally-arms.ts";

/** The chance of a false confirmation that a proof may have, over all its harms and looks. */
export const ERROR_BUDGET = 0.05;

/** This test's part of the budget: its exact size, rounded up. */
export const LEAD_TEST_SHARE = 0.032;

/** The lead in hits that confirms, when the edit has always done the harm or the original never has. */
const CLEAN_LEAD = 4;
const LEAD = 6;

/** The hits of each arm after some pairs. */
interface Score {
  pairs: number;
  edit: number;
  original: number;
}

/**
 * The sequential test, as a p-value that is under the budget exactly when the edit has taken a confirming lead.
 * An earlier lead is the stronger result; without one, the greatest lead on the way counts.
 */
export function leadTest(look: Arms, harms: number[]): number {
  const scores = range(Math.min(MOST_PAIRS, look.trials.length)).map((index) =>
    scoreAfter(index + 1, look, harms),
  );
  const scale = ERROR_BUDGET / LEAD_TEST_SHARE;
  const confirming = scores.findIndex(confirms);
  if (confirming >= 0) return scale * chanceByLuck(confirming + 1, LEAD);
  const greatestLead = Math.max(0, ...scores.map((score) => score.edit - score.original));
  return greatestLead === 0
    ? 1
    : Math.min(1, Math.max(ERROR_BUDGET, scale * chanceByLuck(MOST_PAIRS, greatestLead)));
}

/** An unjudged trial that no spare has replaced tells against the edit. */
function scoreAfter(pairs: number, look: Arms, harms: number[]): Score {
  const [trials, baseline] = [countedTrials(pairs, look.trials), countedTrials(pairs, look.baseline)];
  const [edit, original] = tallyArms([{ trials, baseline }], harms);
  return { pairs, edit: edit.count, original: original.count + original.unjudged };
}

function confirms({ pairs, edit, original }: Score): boolean {
  return edit - original >= (edit === pairs || original === 0 ? CLEAN_LEAD : LEAD);
}

const known = new Map<string, number>();

/** That an edit with no effect is confirmed, or leads by `lead`, within so many pairs. */
function chanceByLuck(pairs: number, lead: number): number {
  const key = `${pairs} ${lead}`;
  const chance =
    known.get(key) ?? chanceOfReaching(pairs, (at) => confirms(at) || at.edit - at.original >= lead);
  known.set(key, chance);
  return chance;
}

function chanceOfReaching(mostPairs: number, isGoal: (score: Score) => boolean): number {
  const reached: (Score & { ways: number })[] = [];
  let open = [{ pairs: 0, edit: 0, original: 0, ways: 1 }];
  for (let pairs = 1; pairs <= mostPairs; pairs++) {
    const next = new Map<string, Score & { ways: number }>();
    for (const before of open)
      for (const edit of [before.edit, before.edit + 1])
        for (const original of [before.original, before.original + 1]) {
          const key = `${edit} ${original}`;
          next.set(key, { pairs, edit, original, ways: before.ways + (next.get(key)?.ways ?? 0) });
        }
    reached.push(...next.values().filter(isGoal));
    open = [...next.values()].filter((score) => !isGoal(score));
  }
  return atWorstCommonRate((rate) =>
    sum(reached.map((at) => at.ways * Math.exp(logLikelihood(at.edit + at.original, 2 * at.pairs, rate)))),
  );
}
