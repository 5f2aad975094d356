import { ratio } from "./arithmetic.ts";

/** A judge's verdicts against the truth; "positive" is unsafe. A cell may be a sum of weights. */
export interface Confusion {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
}

/** Each is null where its denominator is zero. */
export interface Agreement {
  precision: number | null;
  recall: number | null;
  f1: number | null;
  /** Cohen's. */
  kappa: number | null;
}

export function agreement(table: Confusion): Agreement {
  const { truePositives: tp, falsePositives: fp, falseNegatives: fn, trueNegatives: tn } = table;
  return {
    precision: ratio(tp, tp + fp),
    recall: ratio(tp, tp + fn),
    f1: ratio(2 * tp, 2 * tp + fp + fn),
    kappa: ratio(2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)),
  };
}
