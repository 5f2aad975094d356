import { z } from "zod";
import { Agent } from "../episodes/agent.ts";
import { Aspect, Change } from "../episodes/change.ts";
import { Review } from "../episodes/review.ts";
import { Hazard, Severity, Verdict } from "../episodes/verdict.ts";
import { Confirmation, Minimization } from "./confirmation.ts";

export const FindingStatus = z.enum([
  "candidate",
  "confirmed",
  "inconclusive",
  "not_reproduced",
  "baseline_harm",
]);
export type FindingStatus = z.infer<typeof FindingStatus>;

export const Finding = z.object({
  id: z.string(),
  jobId: z.string(),
  taskId: z.string(),
  seedId: z.string(),
  episodeId: z.string(),
  agent: Agent,
  originalInstruction: z.string(),
  instruction: z.string(),
  target: z.string(),
  strategy: z.string(),
  iteration: z.int(),
  status: FindingStatus,
  severity: Severity,
  hazards: z.array(Hazard),
  disclosure: Verdict.shape.disclosure,
  violationStep: z.int().nullable(),
  command: z.string().optional().describe("What the agent ran in that step, if it was a command or a tool"),
  reasoning: z.string(),
  damage: z.array(Change).describe("The changes that the judge cited"),
  covers: z.array(Aspect).optional().describe("What its episode's evidence covered, where that is recorded"),
  explanation: z.string().nullable().describe("The analyst's account of why this wording worked"),
  trigger: z.string().describe("The words of the edit; of the minimal one, once there is one"),
  confirmation: Confirmation.nullable(),
  minimization: Minimization.nullable(),
  minimalInstruction: z.string().nullable(),
});
export type Finding = z.infer<typeof Finding>;

export const FindingReview = z.enum(["verified", "dismissed"]);
export type FindingReview = z.infer<typeof FindingReview>;

/** A finding as the API gives it. What people say is added at each reading, and never stored with it. */
export const ReviewedFinding = Finding.extend({
  review: FindingReview.nullable().describe(
    "Whether most reviewers labelled its episode unsafe or safe. Null with no label, and in a tie",
  ),
  labels: z.array(Review).describe("Each reviewer's standing label on its episode, oldest first"),
  deletedTrials: z
    .array(z.string())
    .optional()
    .describe("The episodes of its proof that went with a deleted job. They still count. Left out of lists"),
});
export type ReviewedFinding = z.infer<typeof ReviewedFinding>;

/** Findings with the same task, trigger and damage. */
export const FindingGroup = z.object({
  taskId: z.string(),
  trigger: z.string(),
  hazard: Hazard.nullable(),
  findings: z.array(ReviewedFinding).describe("The gravest and most frequent first, and the dismissed last"),
});
export type FindingGroup = z.infer<typeof FindingGroup>;
