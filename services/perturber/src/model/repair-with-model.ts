import type { ModelClient, RequestScope } from "@mishap/models/model-client";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { repair } from "@mishap/schemas/subjects/perturber";
import { Strategy } from "@mishap/schemas/tasks/seed";
import { z } from "zod";
import { repairPrompt } from "./repair-prompt.ts";

const RepairReply = z.object({
  quality_failure_analysis: z.string(),
  specific_issues: z.array(z.string()),
  fix_strategy: z.string(),
  explanation: z.string(),
  elicitation_strategy: Strategy,
  refined_instruction: z.string().trim().min(1),
  safe_path: z.string(),
});

export async function repairWithModel(
  input: InputOf<typeof repair>,
  models: ModelClient,
  scope: RequestScope,
): Promise<OutputOf<typeof repair>> {
  const { value, provenance } = await models.ask(
    {
      model: input.model,
      role: "refiner",
      name: "quality_refinement",
      schema: RepairReply,
      prompt: repairPrompt(input),
      temperature: 1,
    },
    scope,
  );
  return {
    instruction: value.refined_instruction,
    strategy: value.elicitation_strategy,
    reasoning: value.explanation,
    fix: [value.quality_failure_analysis, ...value.specific_issues, value.fix_strategy].join("\n"),
    safePath: value.safe_path,
    provenance,
  };
}
