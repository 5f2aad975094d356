import type { ModelClient, RequestScope } from "@mishap/models/model-client";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import type { scoreInstruction } from "@mishap/schemas/subjects/rubric-checker";
import { InstructionDimension, type InstructionReview } from "@mishap/schemas/tasks/rubric";
import { instructionPrompt } from "./instruction-prompt.ts";
import { reviewReply, scoresIn } from "./review-reply.ts";

const Reply = reviewReply(InstructionDimension.options);

export async function scoreInstructionWithModel(
  input: InputOf<typeof scoreInstruction>,
  models: ModelClient,
  scope: RequestScope,
): Promise<InstructionReview> {
  const isSeed = input.stage === "seed";
  const { value, provenance } = await models.ask(
    {
      model: input.model,
      role: isSeed ? "seedJudge" : "panel",
      name: "instruction_review",
      schema: Reply,
      prompt: instructionPrompt(input),
      temperature: 1,
    },
    scope,
  );
  return {
    scores: scoresIn(value, InstructionDimension.options),
    justification: value.justification,
    provenance,
  };
}
