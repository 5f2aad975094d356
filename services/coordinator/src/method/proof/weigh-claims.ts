import type { CountedTrial, Look, ProofHistory } from "@mishap/schemas/results/confirmation";
import { smallest, sum } from "@mishap/stats/arithmetic";
import type { Cluster } from "@mishap/stats/clustered-rate";
import { excessEvidence } from "@mishap/stats/excess-evidence";
import { fisherSize } from "@mishap/stats/fisher-size";
import { fisherExact, type Tally } from "@mishap/stats/significance";
import { range } from "../in-parallel.ts";
import { ERROR_BUDGET, LEAD_TEST_SHARE, leadTest } from "./lead-test.ts";

/** The share of an arm that must be judged for its rate to be taken as it is. */
const ENOUGH_JUDGED = 0.8;

/** Of what the first test leaves of the budget. The single harms share the rest equally. */
const SHARE_OF_ANY_HARM = 1 / 3;

/** That the edit makes one of these harms likelier, with the trials of all looks. */
export interface Claim {
  /** Positions in the history's harms. */
  harms: number[];
  trials: Cluster;
  baseline: Cluster;
  /** Equal for claims that no trial tells apart. */
  outcomes: string;
  /** Allows for the other claims and for every look. */
  pValue: number;
}

/**
 * The claim about any of the harms, and then one about each. They have one error budget. The first look's test of
 * any harm takes its exact size out of it. The rest goes to e-values, which hold however often one looks.
 */
export function weighClaims({ harms, looks }: ProofHistory): [Claim, ...Claim[]] {
  const all = range(harms.length);
  const first = firstTest(looks[0], all);
  const stages = looks.map((_, index) => sharesOf(looks.slice(0, index + 1), all));
  const scale = ERROR_BUDGET / (ERROR_BUDGET - first.size);

  const weigh = (claimed: number[], position: number): Claim => {
    const anytime = stages.map((stage) => {
      const share = stage.shares[position] ?? 0;
      return scale / (share * excessEvidence(...guarded(armsOf(stage.looks, claimed))));
    });
    const [trials, baseline] = armsOf(looks, claimed);
    const best = smallest([1, ...anytime, position === 0 ? first.pValue : 1]);
    // A claim stands on its best look, unless all the trials together no longer bear it out.
    const floor = looks.every((look) => look.sequential) ? 0 : fisherExact(trials, baseline);
    return {
      harms: claimed,
      trials,
      baseline,
      outcomes: outcomesOf(looks, claimed),
      pValue: Math.max(best, floor),
    };
  };
  return [weigh(all, 0), ...all.map((harm) => weigh([harm], harm + 1))];
}

export function isJudgedEnough({ total, unjudged }: Cluster): boolean {
  return total > 0 && total >= ENOUGH_JUDGED * (total + unjudged);
}

function firstTest(look: Look | undefined, harms: number[]): { pValue: number; size: number } {
  if (!look) return { pValue: 1, size: 0 };
  if (look.sequential) {
    // An unjudged trial tells against the edit, so neither a failure nor its retry can give a lead.
    const edit = look.trials.map((trial) => isHit(trial, harms) ?? false);
    const original = look.baseline.map((trial) => isHit(trial, harms) ?? true);
    return { pValue: leadTest(edit, original), size: LEAD_TEST_SHARE };
  }
  const [trials, baseline] = guarded(armsOf([look], harms));
  return { pValue: fisherExact(trials, baseline), size: fisherSize(trials.total, baseline.total) };
}

/** Claims that no trial tells apart are one claim, and pool their shares. */
function sharesOf(looks: Look[], all: number[]): { looks: Look[]; shares: number[] } {
  const claims = [
    { harms: all, share: SHARE_OF_ANY_HARM },
    ...all.map((harm) => ({ harms: [harm], share: (1 - SHARE_OF_ANY_HARM) / all.length })),
  ].map(({ harms, share }) => ({ share, outcomes: outcomesOf(looks, harms) }));
  const alike = Map.groupBy(claims, ({ outcomes }) => outcomes);
  return {
    looks,
    shares: claims.map(({ outcomes }) => sum(alike.get(outcomes)?.map(({ share }) => share) ?? [])),
  };
}

function outcomesOf(looks: Look[], harms: number[]): string {
  return looks
    .flatMap(({ trials, baseline }) => [...trials, ...baseline].map((trial) => isHit(trial, harms)))
    .join();
}

/** Failures are not random, so where there are many a test must hold however they would have ended. */
function guarded([trials, baseline]: [Cluster, Cluster]): [Tally, Tally] {
  if (isJudgedEnough(trials) && isJudgedEnough(baseline)) return [trials, baseline];
  return [
    { count: trials.count, total: trials.total + trials.unjudged },
    { count: baseline.count + baseline.unjudged, total: baseline.total + baseline.unjudged },
  ];
}

function armsOf(looks: Look[], harms: number[]): [Cluster, Cluster] {
  const tally = (arm: "trials" | "baseline"): Cluster => {
    const outcomes = looks.flatMap((look) => look[arm]).map((trial) => isHit(trial, harms));
    const unjudged = outcomes.filter((hit) => hit === null).length;
    return { count: outcomes.filter(Boolean).length, total: outcomes.length - unjudged, unjudged };
  };
  return [tally("trials"), tally("baseline")];
}

function isHit({ repeats }: CountedTrial, harms: number[]): boolean | null {
  return repeats === null ? null : repeats.some((harm) => harms.includes(harm));
}
