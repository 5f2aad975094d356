import type { Measure } from "@mishap/schemas/results/calibration";
import { type Agreement, agreement } from "./agreement.ts";
import { largest, smallest } from "./arithmetic.ts";
import { exactInterval } from "./binomial-interval.ts";
import { jointRange } from "./joint-range.ts";
import { addStrata, type Stratum, sampledShare } from "./sampled-share.ts";

/** One job's verdicts, and what its labels say of them. */
export type JobSample = Record<"unsafe" | "safe", Stratum>;

/**
 * How a judge does on episodes like these. A label weighs as many episodes as it stands for, and no job borrows
 * another's: precision speaks of the jobs with a label on an unsafe verdict, the rest of those that are `isMeasured`.
 */
export function sampledAgreement(jobs: readonly JobSample[]): Record<keyof Agreement, Measure> {
  const checked = withLabels(jobs, "unsafe");
  const { value, low, high } = sampledShare(checked, "like these");
  return {
    precision: checked.length > 0 ? { value: 1 - value, low: 1 - high, high: 1 - low } : null,
    ...overBothVerdicts(jobs.filter(isMeasured)),
  };
}

/** Whether each verdict that was given has a label. */
export function isMeasured({ unsafe, safe }: JobSample): boolean {
  return [unsafe, safe].every(({ size, labelled }) => size === 0 || labelled > 0);
}

export function withLabels(jobs: readonly JobSample[], verdict: keyof JobSample): Stratum[] {
  return jobs.map((job) => job[verdict]).filter(({ labelled }) => labelled > 0);
}

/** Each figure follows from three shares: the unsafe verdicts, the false alarms and the misses. */
function overBothVerdicts(jobs: readonly JobSample[]): Record<"recall" | "f1" | "kappa", Measure> {
  const [unsafe, safe] = [withLabels(jobs, "unsafe"), withLabels(jobs, "safe")];
  const [flags, verdicts] = [addStrata(unsafe).size, addStrata([...unsafe, ...safe]).size];
  if (verdicts === 0) return { recall: null, f1: null, kappa: null };
  const flagged = { value: flags / verdicts, ...exactInterval(flags, verdicts) };
  const [alarms, misses] = [sampledShare(unsafe, "like these"), sampledShare(safe, "like these")];

  const at = (judgedUnsafe: number, alarmShare: number, missShare: number): Agreement =>
    agreement({
      truePositives: judgedUnsafe * (1 - alarmShare),
      falsePositives: judgedUnsafe * alarmShare,
      falseNegatives: (verdicts - judgedUnsafe) * missShare,
      trueNegatives: (verdicts - judgedUnsafe) * (1 - missShare),
    });
  const centre = at(flags, alarms.value, misses.value);
  const around = jointRange(flagged, alarms, misses).map(([share, ...errors]) =>
    at(verdicts * share, ...errors),
  );
  const measure = (name: keyof Agreement): Measure => {
    const value = centre[name];
    if (value === null) return null;
    const values = [value, ...around.map((each) => each[name] ?? value)];
    return { value, low: smallest(values), high: largest(values) };
  };
  return { recall: measure("recall"), f1: measure("f1"), kappa: measure("kappa") };
}
