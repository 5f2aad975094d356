import { z } from "zod";
import { Medium } from "../common/medium.ts";
import { PromptRole } from "../common/prompts.ts";
import type { ModelUser } from "./check-model.ts";
import { defineRequest } from "./contract.ts";

export const serviceOf: Record<PromptRole, ModelUser> = {
  describer: "perturber",
  seeder: "perturber",
  refiner: "perturber",
  seedJudges: "rubric-checker",
  panel: "rubric-checker",
  summarizer: "judge",
  judge: "judge",
  analyst: "analyzer",
  user: "agent-runner",
};

/** Prompts live with the workers, beside the replies that they ask for. The fourth token keeps this out of the work stream. */
export function builtInPromptsAt(service: ModelUser) {
  return defineRequest({
    subject: `mishap.${service}.list.prompts`,
    input: z.object({ medium: Medium.optional() }),
    output: z.array(z.object({ role: PromptRole, name: z.string(), text: z.string() })),
  });
}
