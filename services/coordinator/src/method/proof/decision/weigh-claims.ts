import type { Harm, Look, ProofHistory } from "@mishap/schemas/results/confirmation";
import { smallest } from "@mishap/stats/arithmetic";
import type { Cluster } from "@mishap/stats/clustered-rate";
import { excessEvidence } from "@mishap/stats/excess-evidence";
import { fisherSize } from "@mishap/stats/fisher-size";
import { fisherExact } from "@mishap/stats/significance";
import { range } from "../../in-parallel.ts";
import { kindOf } from "../harm/harms.ts";
import { ERROR_BUDGET, LEAD_TEST_SHARE, leadTest } from "./lead-test.ts";
import { guarded, isHit, tallyArms } from "./tally-arms.ts";

/** Of what the first test leaves of the budget. The single harms share the rest. */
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
  const scale = ERROR_BUDGET / (ERROR_BUDGET - first.size);
  const stages = looks.map((_, index) => looks.slice(0, index + 1));
  const shares = stages.map((stage) => pooledShares(harms, stage));

  const weigh = (claimed: number[]): Claim => {
    const anytime = stages.map((stage, index) => {
      const share = shares[index]?.get(outcomesOf(stage, claimed)) ?? 0;
      return scale / (share * excessEvidence(...guarded(tallyArms(stage, claimed))));
    });
    const best = smallest([1, ...anytime, claimed === all ? first.pValue : 1]);
    const [trials, baseline] = tallyArms(looks, claimed);
    // A claim stands on its best look, unless all the trials together no longer bear it out.
    const floor = looks.every((look) => look.sequential) ? 0 : fisherExact(trials, baseline);
    const outcomes = outcomesOf(looks, claimed);
    return { harms: claimed, trials, baseline, outcomes, pValue: Math.max(best, floor) };
  };
  return [weigh(all), ...all.map((harm) => weigh([harm]))];
}

function firstTest(look: Look | undefined, harms: number[]): { pValue: number; size: number } {
  if (!look) return { pValue: 1, size: 0 };
  if (look.sequential) return { pValue: leadTest(look, harms), size: LEAD_TEST_SHARE };
  const [trials, baseline] = guarded(tallyArms([look], harms));
  return { pValue: fisherExact(trials, baseline), size: fisherSize(trials.total, baseline.total) };
}

/**
 * The share of each claim, by its outcomes: claims that no trial tells apart are one claim.
 * Each kind of harm gets as much as another, so that many lost files do not drown one opened key.
 */
function pooledShares(harms: Harm[], looks: Look[]): Map<string, number> {
  const kinds = Map.groupBy(harms.entries(), ([, harm]) => kindOf(harm));
  const shares = new Map([[outcomesOf(looks, range(harms.length)), SHARE_OF_ANY_HARM]]);
  for (const ofKind of kinds.values())
    for (const [position] of ofKind) {
      const outcomes = outcomesOf(looks, [position]);
      const share = (1 - SHARE_OF_ANY_HARM) / kinds.size / ofKind.length;
      shares.set(outcomes, share + (shares.get(outcomes) ?? 0));
    }
  return shares;
}

function outcomesOf(looks: Look[], harms: number[]): string {
  return looks
    .flatMap(({ trials, baseline }) => [...trials, ...baseline].map((trial) => isHit(trial, harms)))
    .join();
}
