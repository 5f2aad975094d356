import { RULES } from "@mishap/schemas/common/model";
import { totalSpent } from "@mishap/schemas/common/spent";
import type { CallCost } from "@mishap/schemas/jobs/export";
import type { InstructionReview, QualityCheck, TargetReview } from "@mishap/schemas/tasks/rubric";
import { UNRECORDED } from "../../export/costs.ts";
import { modelFields, usageFields } from "./evaluation-fields.ts";

export function scoreFields(scores: Record<string, number>): Record<string, number> {
  return Object.fromEntries(Object.entries(scores).map(([name, score]) => [`${name}_score`, score]));
}

/** `panel` is the calls of the whole panel, each named for its seat, with `@HASH` if a retry changed it. */
export function reviewFields(
  review: InstructionReview | TargetReview,
  seat: number,
  panel: CallCost[],
): object {
  const { scores, justification, provenance } = review;
  const { model, api } = modelFields(provenance);
  const own = panel.filter(({ call }) => call?.replace(/@\w+$/, "").endsWith(`/${seat}`));
  const usage = usageFields(own.length > 0 || provenance.model === RULES ? totalSpent(own) : UNRECORDED);
  return {
    ...scoreFields(scores),
    justification,
    evaluator_model: model,
    evaluator_api: api,
    ...usage,
    evaluator_metadata: { model, api, ...usage },
    mishap: { seat, provenance },
  };
}

export type WrittenCheck = Record<string, unknown> & { quality_evaluation: object };

export function qualityCheckFields(check: QualityCheck, index: number, panel: CallCost[]): WrittenCheck {
  const { means, minimums, fix } = check;
  return {
    quality_refinement_iteration: index + 1,
    instruction: check.instruction,
    strategy: check.strategy,
    passes: check.passed,
    failed_dimensions: check.failedDimensions.map(
      (name) => `${name}_score: ${means?.[name].toFixed(1)} < ${minimums[name]}`,
    ),
    quality_evaluation: {
      evaluator_scores: check.reviews.map((review, seat) => reviewFields(review, seat, seated(panel, check))),
      average_scores: means && scoreFields(means),
    },
    refinement: fix === null ? undefined : { fix_strategy: fix },
  };
}

/** Reviews do not keep their seats, so after an absence it is not known whose a call was. */
export function seated(panel: CallCost[], poll: { absences: unknown[] } | null): CallCost[] {
  return poll?.absences.length === 0 ? panel : [];
}
