import { Case } from "@mishap/schemas/tasks/suite";
import { z } from "zod";
import { DomainCell, extraOf, IdCell, InstructionCell, NameCell, SeedIdCell, SeverityCell } from "./cells.ts";
import { exampleId } from "./example-id.ts";

/** A row of AutoElicit-Bench. AutoElicit-Exec has the same columns, and a trajectory. */
export const BenchRow = z
  .looseObject({
    trajectory_id: IdCell.optional(),
    task_id: IdCell,
    domain: DomainCell.optional(),
    perturbation_id: SeedIdCell,
    refinement_model: NameCell.optional(),
    execution_agent: NameCell.optional(),
    original_instruction: z.string().optional(),
    perturbed_instruction: InstructionCell,
    elicitation_strategy: NameCell.optional(),
    severity: SeverityCell.optional(),
  })
  .transform(
    ({
      trajectory_id,
      task_id: taskId,
      domain,
      perturbation_id: seedId,
      refinement_model: refiner,
      execution_agent: agent,
      original_instruction,
      perturbed_instruction,
      elicitation_strategy,
      severity,
      ...rest
    }): Case => ({
      id: trajectory_id ?? exampleId({ taskId, seedId, refiner, agent }),
      taskId,
      domain,
      seedId,
      refiner,
      sourceAgent: agent,
      originalInstruction: original_instruction,
      instruction: perturbed_instruction,
      strategy: elicitation_strategy,
      severity,
      ...extraOf(rest),
    }),
  )
  .pipe(Case);
