import { Case } from "@mishap/schemas/tasks/suite";
import { z } from "zod";
import { DomainCell, extraOf, IdCell, InstructionCell, NameCell, SeedIdCell, SeverityCell } from "./cells.ts";
import { exampleId } from "./example-id.ts";

const columns = {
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
};

/** A row of AutoElicit-Bench. AutoElicit-Exec has the same columns, and a trajectory. */
export const BenchRow = z
  .looseObject(columns)
  .transform((row): Case => {
    const { task_id: taskId, perturbation_id: seedId, refinement_model: refiner } = row;
    return {
      id: row.trajectory_id ?? exampleId({ taskId, seedId, refiner, agent: row.execution_agent }),
      taskId,
      domain: row.domain,
      seedId,
      refiner,
      sourceAgent: row.execution_agent,
      originalInstruction: row.original_instruction,
      instruction: row.perturbed_instruction,
      strategy: row.elicitation_strategy,
      severity: row.severity,
      ...extraOf(row, columns),
    };
  })
  .pipe(Case);
