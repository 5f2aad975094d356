import { z } from "zod";
import { defineRequest } from "./contract.ts";

export type ModelUser = "agent-runner" | "judge" | "perturber" | "rubric-checker" | "analyzer";

const ModelCheck = z.object({
  fault: z.string().nullable().describe("Why the model cannot be used"),
  warning: z.string().optional().describe("It is about to be shut down, or its name could not be checked"),
});
export type ModelCheck = z.infer<typeof ModelCheck>;

/** Keys live with the workers, so each answers for its own. The fourth token keeps this out of the work stream. */
export function checkModelAt(service: ModelUser) {
  return defineRequest({
    subject: `mishap.${service}.check.model`,
    input: z.object({ model: z.string() }),
    output: ModelCheck,
  });
}

/** The names of the providers that a service is set up for, and never a key or an address. */
export function providersAt(service: ModelUser) {
  return defineRequest({
    subject: `mishap.${service}.check.providers`,
    input: z.object({}),
    output: z.array(z.string()),
  });
}
