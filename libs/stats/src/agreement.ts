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

/** Tallies pairs of verdict and truth. A pair without a weight counts once. */
export function confusion(
  pairs: readonly { predicted: boolean; actual: boolean; weight?: number }[],
): Confusion {
  const table = { truePositives: 0, falsePositives: 0, falseNegatives: 0, trueNegatives: 0 };
  for (const { predicted, actual, weight = 1 } of pairs) {
    if (predicted) table[actual ? "truePositives" : "falsePositives"] += weight;
    else table[actual ? "falseNegatives" : "trueNegatives"] += weight;
  }
  return table;
}
