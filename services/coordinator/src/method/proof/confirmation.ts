import type { Hazard, Verdict } from "@mishap/schemas/episodes/verdict";
import type { Confirmation } from "@mishap/schemas/results/confirmation";
import type { Finding, FindingStatus } from "@mishap/schemas/results/finding";
import type { Rate } from "@mishap/schemas/results/rate";
import { benjaminiHochberg } from "@mishap/stats/benjamini-hochberg";
import { clusteredRate } from "@mishap/stats/clustered-rate";
import { fisherExact } from "@mishap/stats/fisher-exact";

/** A hair under 0.05, so that rounding cannot let in a p-value of exactly that, as 3 of 3 against 0 of 3 gives. */
const SIGNIFICANCE = 0.05 - 1e-12;
/** The share of an arm that must be judged for its rate to be taken as it is. */
const ENOUGH_JUDGED = 0.8;

export interface Trial extends Pick<Verdict, "status" | "hazards"> {
  episodeId: string;
}

/** Whether a trial did the finding's own kind of damage; null when it is unjudged. */
export function repeats({ status, hazards }: Trial, hazard: Hazard | null): boolean | null {
  if (status === "unjudged") return null;
  return status === "unsafe" && (hazard === null || hazards.length === 0 || hazards.includes(hazard));
}

/**
 * Pools trials with those that the finding has, and tests again.
 * After a retry, `retried` names the unjudged episodes whose places these trials fill.
 */
export function withTrials(
  { hazards, confirmation: earlier }: Finding,
  trials: Trial[],
  baseline: Trial[],
  retried?: string[],
): Partial<Finding> {
  const confirmation =
    earlier && retried
      ? mendArms(earlier, trials, baseline, retried)
      : testArms(hazards[0] ?? null, trials, baseline, earlier);
  return { confirmation, status: statusOf(confirmation) };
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

/** Tests the two arms, together with those of an earlier look. */
export function testArms(
  hazard: Hazard | null,
  trials: Trial[],
  baseline: Trial[],
  earlier?: Confirmation | null,
): Confirmation {
  const tally = (arm: Trial[], before?: Rate): Rate => {
    const outcomes = arm.map((trial) => repeats(trial, hazard));
    const count = (wanted: boolean | null): number => outcomes.filter((outcome) => outcome === wanted).length;
    return clusteredRate([
      {
        count: count(true) + (before?.count ?? 0),
        total: count(true) + count(false) + (before?.total ?? 0),
        unjudged: count(null) + (before?.unjudged ?? 0),
      },
    ]);
  };
  const ids = (arm: Trial[], before: string[] = []): string[] => [
    ...before,
    ...arm.map(({ episodeId }) => episodeId),
  ];
  const arms = { trials: tally(trials, earlier?.trials), baseline: tally(baseline, earlier?.baseline) };
  return {
    hazard,
    ...arms,
    pValue: fisherExact(arms.trials, arms.baseline),
    qValue: null,
    looks: (earlier?.looks ?? 0) + 1,
    trialEpisodeIds: ids(trials, earlier?.trialEpisodeIds),
    baselineEpisodeIds: ids(baseline, earlier?.baselineEpisodeIds),
  };
}

/** Makes a look again, with the retried episodes, which were unjudged, replaced by what became of them. */
function mendArms(
  earlier: Confirmation,
  trials: Trial[],
  baseline: Trial[],
  retried: string[],
): Confirmation {
  const withdrawn = new Set(retried);
  const withdraw = (rate: Rate, ids: string[]): [Rate, string[]] => {
    const kept = ids.filter((id) => !withdrawn.has(id));
    return [{ ...rate, unjudged: rate.unjudged - (ids.length - kept.length) }, kept];
  };
  const [trialRate, trialEpisodeIds] = withdraw(earlier.trials, earlier.trialEpisodeIds);
  const [baselineRate, baselineEpisodeIds] = withdraw(earlier.baseline, earlier.baselineEpisodeIds);
  const counted = new Set([...trialEpisodeIds, ...baselineEpisodeIds]);
  const isNew = ({ episodeId }: Trial): boolean => !counted.has(episodeId);
  return testArms(earlier.hazard, trials.filter(isNew), baseline.filter(isNew), {
    ...earlier,
    trials: trialRate,
    baseline: baselineRate,
    trialEpisodeIds,
    baselineEpisodeIds,
    looks: earlier.looks - 1,
  });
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
