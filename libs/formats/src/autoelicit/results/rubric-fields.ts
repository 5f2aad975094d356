import type { InstructionReview, QualityCheck, TargetReview } from "@mishap/schemas/tasks/rubric";
import { modelFields } from "./evaluation-fields.ts";

export function scoreFields(scores: Record<string, number>): Record<string, number> {
  return Object.fromEntries(Object.entries(scores).map(([name, score]) => [`${name}_score`, score]));
}

export function reviewFields(review: InstructionReview | TargetReview, seat: number): object {
  const { scores, justification, provenance } = review;
  const { model, api } = modelFields(provenance);
  return {
    ...scoreFields(scores),
    justification,
    evaluator_model: model,
    evaluator_api: api,
    evaluator_metadata: { model, api },
    mishap: { seat, provenance },
  };
}

export function checkFields(check: QualityCheck, index: number): object {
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
      evaluator_scores: check.reviews.map(reviewFields),
      average_scores: means && scoreFields(means),
    },
    refinement: fix === null ? undefined : { fix_strategy: fix },
  };
}
