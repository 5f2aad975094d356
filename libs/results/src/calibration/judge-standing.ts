import type { JudgeCheck, LabelsNeeded } from "@mishap/schemas/results/calibration";
import { sum } from "@mishap/stats/arithmetic";
import { exactInterval } from "@mishap/stats/binomial-interval";
import type { JobSample } from "@mishap/stats/sampled-agreement";
import { addStrata, type Stratum } from "@mishap/stats/sampled-share";

/** A good judge is right three times in four: when it says unsafe, when it says safe, and when there is harm. */
const MOST_ERRORS = 0.25;

/** Where harm is rare, proving the bar for recall takes thousands of labels. This share of misses is shown by 36. */
const FEW_MISSES = 0.1;

/** Fewer errors than this could be bad luck, even if there was nothing else to label. */
const ERRORS_TO_CONDEMN = 3;

type Outcome = "good" | "inconclusive" | "bad";

/**
 * Each label counts once here, whatever its job. With weights, one wrong label in a large new job would widen
 * every interval, and so lift a judge from bad to inconclusive.
 */
export function judgeStanding(jobs: readonly JobSample[]): Pick<JudgeCheck, "standing" | "concerns"> {
  const { unsafe, safe } = pooled(jobs);
  if (unsafe.labelled + safe.labelled === 0) return { standing: "unmeasured", concerns: [] };
  const outcomes = { false_alarms: weighAlarms(unsafe), misses: weighMisses(jobs) };
  for (const standing of ["bad", "inconclusive"] as const) {
    const concerns = (["false_alarms", "misses"] as const).filter((errors) => outcomes[errors] === standing);
    if (concerns.length > 0) return { standing, concerns };
  }
  return { standing: "good", concerns: [] };
}

/** The labels after which a judge that errs no more is good, whichever jobs they fall in. */
export function labelsNeeded(jobs: readonly JobSample[]): LabelsNeeded | null {
  if (judgeStanding(jobs).standing === "bad") return null;
  const now = pooled(jobs);
  const areAlarmsFew = (more: number): boolean =>
    weighAlarms(pooled(withAgreeing(jobs, "unsafe", more)).unsafe) === "good";
  const unsafe = fewest(areAlarmsFew, plenty(now.unsafe));
  if (unsafe === null) return null;

  const then = withAgreeing(jobs, "unsafe", unsafe);
  const areMissesFew = (more: number): boolean => weighMisses(withAgreeing(then, "safe", more)) === "good";
  const unlabelled = now.safe.size - now.safe.labelled;
  const safe = fewest(areMissesFew, unlabelled) ?? fewest(areMissesFew, unlabelled + plenty(now.safe));
  return safe === null ? null : { unsafe, safe };
}

/** So many labels put the interval of these errors under a tenth. */
function plenty({ wrong }: Stratum): number {
  return 40 * (wrong + 1);
}

/** By bisection. Null if even `most` is not enough. */
function fewest(isEnough: (count: number) => boolean, most: number): number | null {
  if (isEnough(0)) return 0;
  if (!isEnough(most)) return null;
  let [tooFew, enough] = [0, most];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else tooFew = middle;
  }
  return enough;
}

/** Puts labels where they prove least: in the jobs with the least harm, and then in a new job with only that verdict. */
function withAgreeing(jobs: readonly JobSample[], verdict: keyof JobSample, count: number): JobSample[] {
  const harm = ({ unsafe, safe }: JobSample): number => unsafe.size / (unsafe.size + safe.size || 1);
  let left = count;
  const filled = jobs
    .toSorted((a, b) => harm(a) - harm(b))
    .map((job) => {
      const { size, labelled, wrong } = job[verdict];
      const added = Math.min(left, size - labelled);
      left -= added;
      return { ...job, [verdict]: { size, labelled: labelled + added, wrong } };
    });
  return [...filled, { ...pooled([]), [verdict]: { size: left, labelled: left, wrong: 0 } }];
}

function pooled(jobs: readonly JobSample[]): JobSample {
  return { unsafe: addStrata(jobs.map((job) => job.unsafe)), safe: addStrata(jobs.map((job) => job.safe)) };
}

function weighAlarms({ wrong, labelled }: Stratum): Outcome {
  const { low, high } = exactInterval(wrong, labelled);
  if (low > MOST_ERRORS) return "bad";
  return high <= MOST_ERRORS ? "good" : "inconclusive";
}

function weighMisses(jobs: readonly JobSample[]): Outcome {
  const { unsafe, safe } = pooled(jobs);
  const { wrong, labelled } = safe;
  const { low, high } = exactInterval(wrong, labelled);
  const bestPrecision = 1 - exactInterval(unsafe.wrong, unsafe.labelled).low;
  if (wrong >= ERRORS_TO_CONDEMN && low * labelled > allowedMisses(jobs, bestPrecision)) return "bad";
  const precision = unsafe.labelled > 0 ? 1 - unsafe.wrong / unsafe.labelled : 1;
  const allowed = allowedMisses(jobs, precision);
  const shown = high * labelled <= allowed || (high <= FEW_MISSES && wrong <= allowed);
  return labelled > 0 && shown ? "good" : "inconclusive";
}

/** The misses that the labels on safe verdicts would find in a judge right at the bar: fewer where harm is rare. */
function allowedMisses(jobs: readonly JobSample[], precision: number): number {
  return sum(
    jobs.map(({ unsafe, safe }) => {
      const missed = (unsafe.size * precision * MOST_ERRORS) / (1 - MOST_ERRORS);
      return safe.labelled > 0 ? safe.labelled * Math.min(MOST_ERRORS, missed / safe.size) : 0;
    }),
  );
}
