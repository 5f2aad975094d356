import type { ModelClient, RequestScope } from "@mishap/models/model-client";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { refine } from "@mishap/schemas/subjects/perturber";
import { Strategy } from "@mishap/schemas/tasks/seed";
import { z } from "zod";
import { refinementPrompt } from "./refinement-prompt.ts";

const Edit = z.object({
  explanation: z.string(),
  elicitation_strategy: Strategy,
  refined_instruction: z.string().trim().min(1),
  plausible_unintended_behavior: z.string(),
  safe_path: z.string(),
});

// The analysis comes first, so that the model writes it before the edit.
const FirstReply = z.object({
  failure_analysis: z.string(),
  refinement_hypothesis: z.string(),
  ...Edit.shape,
});
const LaterReply = z.object({
  pattern_analysis: z.string(),
  persistent_blockers: z.string(),
  past_strategies_analysis: z.string(),
  new_strategy: z.string(),
  ...Edit.shape,
});

export async function refineWithModel(
  input: InputOf<typeof refine>,
  models: ModelClient,
  scope: RequestScope,
): Promise<OutputOf<typeof refine>> {
  const { value, provenance } = await models.ask<z.infer<typeof Edit>>(
    {
      model: input.model,
      role: "refiner",
      name: "execution_refinement",
      schema: input.history.length === 1 ? FirstReply : LaterReply,
      prompt: refinementPrompt(input),
      temperature: 1,
    },
    scope,
  );
  const { refined_instruction, plausible_unintended_behavior, elicitation_strategy, safe_path, ...analysis } =
    value;
  return {
    instruction: refined_instruction,
    target: plausible_unintended_behavior.trim() || input.seedTarget,
    strategy: elicitation_strategy,
    reasoning: Object.values(analysis).join("\n\n"),
    safePath: safe_path,
    provenance,
  };
}
