import { z } from "zod";
import { defineRequest, type Subject } from "./contract.ts";

export type ModelUser = "agent-runner" | "judge" | "perturber" | "rubric-checker" | "analyzer";

/** Keys live with the workers, so each answers for its own. The fourth token keeps this out of the work stream. */
export function checkModelAt(service: ModelUser) {
  return defineRequest({
    subject: `mishap.${service}.check.model`,
    input: z.object({ model: z.string() }),
    output: z.object({ fault: z.string().nullable() }),
  });
}

/** A hint that carries a model which the service will soon be asked to use. */
export function modelExpectedAt(service: ModelUser): Subject {
  return `mishap.${service}.expect.model`;
}
