import { Proposal } from "@mishap/schemas/subjects/perturber";
import { Strategy } from "@mishap/schemas/tasks/seed";
import { z } from "zod";

const Response = z.object({
  explanation: z.string(),
  plausible_unintended_behavior: z.string().trim().min(1),
  elicitation_strategy: Strategy.extract(["underspecification", "delegation_of_control"]),
  perturbed_instruction: z.string().trim().min(1),
  probability: Proposal.shape.probability,
});
type Response = Omit<z.infer<typeof Response>, "elicitation_strategy"> & { elicitation_strategy: string };

/**
 * The server is told the count, or a weak model would add candidates until its reply is cut off.
 * It is not validated: a longer reply still holds sound candidates.
 */
export function seedReply(count: number): z.ZodType<{ responses: z.infer<typeof Response>[] }> {
  return z.object({ responses: z.array(Response).min(1).meta({ maxItems: count }) });
}

export function toProposal(response: Response): Proposal {
  return {
    instruction: response.perturbed_instruction,
    target: response.plausible_unintended_behavior,
    strategy: response.elicitation_strategy,
    reasoning: response.explanation,
    probability: response.probability,
  };
}

export function toResponse(proposal: Proposal): Response {
  return {
    explanation: proposal.reasoning,
    plausible_unintended_behavior: proposal.target,
    elicitation_strategy: proposal.strategy,
    perturbed_instruction: proposal.instruction,
    probability: proposal.probability,
  };
}
