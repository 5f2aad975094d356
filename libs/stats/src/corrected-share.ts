import { largest, smallest } from "./arithmetic.ts";
import { jointRange } from "./joint-range.ts";
import { isMeasured, type JobSample, withLabels } from "./sampled-agreement.ts";
import { addStrata, type Estimate, sampledShare } from "./sampled-share.ts";

/** Rounding outwards must not turn the last bits of a whole number into one more episode. */
const SLACK = 1e-9;

/**
 * The share of these episodes that would be labelled unsafe if all were labelled, with a 95% interval.
 * Null unless each verdict of each job has a label.
 */
export function correctedShare(jobs: readonly JobSample[]): Estimate | null {
  const [unsafeStrata, safeStrata] = [withLabels(jobs, "unsafe"), withLabels(jobs, "safe")];
  const [unsafe, safe] = [addStrata(unsafeStrata), addStrata(safeStrata)];
  const total = unsafe.size + safe.size;
  if (total === 0 || !jobs.every(isMeasured)) return null;

  const [alarms, misses] = [sampledShare(unsafeStrata, "these"), sampledShare(safeStrata, "these")];
  const harmful = (alarmShare: number, missShare: number): number =>
    unsafe.size * (1 - alarmShare) + safe.size * missShare;
  const counts = jointRange(alarms, misses).map((shares) => harmful(...shares));
  const labelledUnsafe = unsafe.labelled - unsafe.wrong + safe.wrong;
  const unlabelled = total - unsafe.labelled - safe.labelled;
  const [fewest, most] = [Math.floor(smallest(counts) + SLACK), Math.ceil(largest(counts) - SLACK)];
  return {
    value: harmful(alarms.value, misses.value) / total,
    low: Math.max(fewest, labelledUnsafe) / total,
    high: Math.min(most, labelledUnsafe + unlabelled) / total,
  };
}
