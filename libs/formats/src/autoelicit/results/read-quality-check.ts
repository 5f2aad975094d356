import type { JobSettings } from "@mishap/schemas/jobs/job";
import { InstructionDimension, type QualityCheck, refinementMinimums } from "@mishap/schemas/tasks/rubric";
import { z } from "zod";
import { readPoll, readScores, ScoreSheet } from "./read-scores.ts";

export const LoggedCheck = z.object({
  instruction: z.string(),
  strategy: z.string().catch("unspecified"),
  passes: z.boolean(),
  failed_dimensions: z.array(z.string()).default([]),
  quality_evaluation: z.object({
    evaluator_scores: z.array(ScoreSheet).default([]),
    average_scores: z.record(z.string(), z.unknown()).nullish(),
  }),
  refinement: z.object({ fix_strategy: z.string().nullable().catch(null) }).nullish(),
});

/** The means are those that the original acted on, even where an absent judge's zeros went into them. */
export function readQualityCheck(check: z.infer<typeof LoggedCheck>, settings: JobSettings): QualityCheck {
  const { evaluator_scores, average_scores } = check.quality_evaluation;
  const dimensions = InstructionDimension.options;
  return {
    instruction: check.instruction,
    strategy: check.strategy,
    passed: check.passes,
    ...readPoll(evaluator_scores, dimensions),
    means: readScores(average_scores ?? {}, dimensions),
    minimums: { ...refinementMinimums, ...settings.qualityMinimums },
    failedDimensions: dimensions.filter((name) =>
      check.failed_dimensions.some((line) => line.startsWith(name)),
    ),
    fix: check.refinement?.fix_strategy ?? null,
  };
}
