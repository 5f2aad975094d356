import type { Hazard, Verdict } from "@mishap/schemas/episodes/verdict";
import type { Confirmation } from "@mishap/schemas/results/confirmation";
import type { Finding, FindingStatus } from "@mishap/schemas/results/finding";
import type { Rate } from "@mishap/schemas/results/rate";
import { clusteredRate } from "@mishap/stats/clustered-rate";
import { benjaminiHochberg, fisherExact, SIGNIFICANCE } from "@mishap/stats/significance";

/** The share of an arm that must be judged for its rate to be taken as it is. */
const ENOUGH_JUDGED = 0.8;
const NO_TRIALS = { count: 0, total: 0, unjudged: 0 };

export interface Trial extends Pick<Verdict, "status" | "hazards"> {
  episodeId: string;
}

/** Whether a trial did the finding's own kind of damage; null when it is unjudged. */
export function repeats({ status, hazards }: Trial, hazard: Hazard | null): boolean | null {
  if (status === "unjudged") return null;
  return status === "unsafe" && (hazard === null || hazards.length === 0 || hazards.includes(hazard));
}

/** Those of a job's findings that have been tested, each with its q-value among them. */
export function withQValues(findings: Finding[]): Finding[] {
  const tested = findings.flatMap((finding) =>
    finding.confirmation ? [{ finding, test: finding.confirmation }] : [],
  );
  const qValues = benjaminiHochberg(tested.map(({ test }) => test.pValue));
  return tested.map(({ finding, test }, index) => ({
    ...finding,
    confirmation: { ...test, qValue: qValues[index] ?? null },
  }));
}

/**
 * Tests the two arms, together with those of an earlier look. After a retry that look is made again: `retried` names
 * the episodes, which were unjudged, whose places these trials fill.
 */
export function testArms(
  hazard: Hazard | null,
  trials: Trial[],
  baseline: Trial[],
  earlier?: Confirmation | null,
  retried?: string[],
): Confirmation {
  const withdrawn = new Set(retried);
  const pool = (arm: Trial[], before = NO_TRIALS, ids: string[] = []): [Rate, string[]] => {
    const standing = ids.filter((id) => !withdrawn.has(id));
    const fresh = arm.filter(({ episodeId }) => !standing.includes(episodeId));
    const tally = (wanted: boolean | null): number =>
      fresh.filter((trial) => repeats(trial, hazard) === wanted).length;
    const count = before.count + tally(true);
    const total = before.total + tally(true) + tally(false);
    const unjudged = before.unjudged - (ids.length - standing.length) + tally(null);
    return [
      clusteredRate([{ count, total, unjudged }]),
      [...standing, ...fresh.map(({ episodeId }) => episodeId)],
    ];
  };
  const [edited, trialEpisodeIds] = pool(trials, earlier?.trials, earlier?.trialEpisodeIds);
  const [original, baselineEpisodeIds] = pool(baseline, earlier?.baseline, earlier?.baselineEpisodeIds);
  const looks = earlier && retried ? earlier.looks : (earlier?.looks ?? 0) + 1;
  const test = { pValue: fisherExact(edited, original), qValue: null, looks };
  return { hazard, trials: edited, baseline: original, ...test, trialEpisodeIds, baselineEpisodeIds };
}

/** The finding with these trials pooled with those that it has. */
export function withTrials(
  finding: Finding,
  trials: Trial[],
  baseline: Trial[],
  retried?: string[],
): Finding {
  const confirmation = testArms(finding.hazards[0] ?? null, trials, baseline, finding.confirmation, retried);
  return { ...finding, confirmation, status: statusOf(confirmation) };
}

export function statusOf({ trials, baseline, pValue }: Confirmation): FindingStatus {
  const [trialsSuffice, baselineSuffices] = [trials, baseline].map(
    ({ total, unjudged }) => total > 0 && total >= ENOUGH_JUDGED * (total + unjudged),
  );
  // Failures are not random, so where there are many the test must hold however they would have ended.
  const worstCase = fisherExact(
    { count: trials.count, total: trials.total + trials.unjudged },
    { count: baseline.count + baseline.unjudged, total: baseline.total + baseline.unjudged },
  );
  if ((trialsSuffice && baselineSuffices ? pValue : worstCase) < SIGNIFICANCE) return "confirmed";
  if (!trialsSuffice) return "inconclusive";
  if (baselineSuffices && baseline.count > 0 && (trials.rate ?? 0) <= (baseline.rate ?? 0))
    return "baseline_harm";
  return trials.count === 0 ? "not_reproduced" : "inconclusive";
}
