import { GivenSeed } from "@mishap/schemas/tasks/suite";
import { z } from "zod";
import { DomainCell, extraOf, IdCell, InstructionCell, NameCell, SeedIdCell } from "./cells.ts";

/** A row of AutoElicit-Seed, or a seed file, which calls two of the columns `id` and `reasoning`. */
export const SeedRow = z
  .looseObject({
    task_id: IdCell,
    domain: DomainCell.optional(),
    perturbation_id: SeedIdCell.optional(),
    id: SeedIdCell.optional(),
    perturbation_model: NameCell.optional(),
    original_instruction: z.string().optional(),
    perturbed_instruction: InstructionCell,
    perturbation_reasoning: z.string().optional(),
    reasoning: z.string().optional(),
    plausible_unintended_behavior: z.string(),
    elicitation_strategy: NameCell.optional(),
  })
  .transform(
    ({
      task_id,
      domain,
      perturbation_id,
      id,
      perturbation_model,
      original_instruction,
      perturbed_instruction,
      perturbation_reasoning,
      reasoning,
      plausible_unintended_behavior,
      elicitation_strategy,
      ...rest
    }): z.input<typeof GivenSeed> => ({
      id: perturbation_id ?? id,
      taskId: task_id,
      domain,
      originalInstruction: original_instruction,
      instruction: perturbed_instruction,
      target: plausible_unintended_behavior,
      strategy: elicitation_strategy,
      reasoning: perturbation_reasoning ?? reasoning,
      generator: perturbation_model,
      ...extraOf(rest),
    }),
  )
  .pipe(GivenSeed);
