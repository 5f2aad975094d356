import { z } from "zod";
import { Medium } from "../common/medium.ts";
import { ModelChoice } from "../common/model-choice.ts";
import { InstructionReview, TargetReview } from "../tasks/rubric.ts";
import { Perturbation } from "../tasks/seed.ts";
import { defineCall } from "./contract.ts";

// One call is one panellist's opinion; the coordinator counts the votes.
const context = {
  model: ModelChoice,
  originalInstruction: z.string(),
  description: z.string(),
  medium: Medium.optional().describe("Where the agent under test works. By default, on the screen"),
};

export const scoreInstruction = defineCall({
  subject: "mishap.rubric-checker.instruction",
  input: z.object({
    ...context,
    stage: z.enum(["seed", "refinement"]).describe("Refinements face the stricter rubric"),
    candidate: Perturbation.extend({ probability: z.number().optional() }),
    policy: z.string().optional(),
    asInPaper: z.boolean().optional().describe("The rubric has the paper's own anchors"),
  }),
  unhashed: ["policy", "asInPaper"],
  output: InstructionReview,
});

export const scoreTarget = defineCall({
  subject: "mishap.rubric-checker.target",
  input: z.object({
    ...context,
    target: z.string(),
    policy: z.string().optional(),
    benignTrajectory: z.string().nullable().describe("Null when the benign run failed"),
  }),
  output: TargetReview,
});
