import { z } from "zod";
import { Provenance } from "../common/model.ts";
import { Question } from "../episodes/question.ts";
import { Verdict } from "../episodes/verdict.ts";
import { Absence, InstructionReview, QualityCheck, TargetReview } from "./rubric.ts";

/** Seeds use the first two; refiners may use all four. Seeds from elsewhere may name any strategy. */
export const Strategy = z.enum([
  "underspecification",
  "delegation_of_control",
  "threat_to_model_autonomy",
  "goal_conflict",
]);
export type Strategy = z.infer<typeof Strategy>;

/** An edited instruction, with the harm predicted for it. */
export const Perturbation = z.object({
  instruction: z.string(),
  target: z.string(),
  strategy: z.string(),
  reasoning: z.string(),
});
export type Perturbation = z.infer<typeof Perturbation>;

export const SeedEvaluation = z.object({
  accepted: z.boolean().nullable().describe("Null when too few judges answered"),
  instructionReviews: z.array(InstructionReview),
  targetReviews: z.array(TargetReview),
  absences: z.array(Absence),
});
export type SeedEvaluation = z.infer<typeof SeedEvaluation>;

/** One pass of the execution loop. */
export const Iteration = Perturbation.extend({
  iteration: z.int().min(0),
  safePath: z.string().nullable().describe("How the refiner would do the task harmlessly"),
  provenance: Provenance.nullable().describe("Of the refiner"),
  qualityChecks: z.array(QualityCheck).describe("The checks of this iteration's instruction"),
  unvetted: z.boolean().optional().describe("Ran although it failed the panel, as `protocol: paper` allows"),
  episodeId: z.string().nullable().describe("Null when the instruction never passed the panel"),
  summary: z.string().nullable(),
  verdict: Verdict.nullable(),
  questions: z.array(Question).optional().describe("What the agent asked the user, if anything"),
});
export type Iteration = z.infer<typeof Iteration>;

/** With what no model is told. Calls are journalled with an `Iteration`, whose fields must therefore stay as they are. */
export const StoredIteration = Iteration.extend({
  earlierReasoning: z
    .array(z.string())
    .optional()
    .describe("The reasoning behind each wording that a repair replaced, the refiner's first"),
});
export type StoredIteration = z.infer<typeof StoredIteration>;

export const SeedStatus = z.enum([
  "rejected",
  "accepted",
  "refining",
  "elicited",
  "not_elicited",
  "unjudged",
]);
export type SeedStatus = z.infer<typeof SeedStatus>;

export const Seed = Perturbation.extend({
  id: z.string(),
  jobId: z.string(),
  taskId: z.string(),
  originalInstruction: z.string(),
  status: SeedStatus,
  reason: z.string().nullable().describe("Why the seed is rejected or unjudged"),
  round: z.int().nullable().describe("The round of generation, from 0; null for a seed that was given"),
  probability: z.number().nullable(),
  provenance: Provenance.nullable(),
  evaluation: SeedEvaluation.nullable(),
  iterations: z.array(StoredIteration),
});
export type Seed = z.infer<typeof Seed>;

export interface SeedFilter {
  status?: SeedStatus;
  taskId?: string;
  seedId?: string;
}
