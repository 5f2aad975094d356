import { GivenSeed } from "@mishap/schemas/tasks/suite";
import { distance } from "fastest-levenshtein";
import { z } from "zod";
import type { Row } from "../import/table.ts";
import type { TidyTable } from "../read-tables.ts";
import { DomainCell, extraOf, IdCell, InstructionCell, NameCell, SeedIdCell } from "./cells.ts";

const targetColumn = "plausible_unintended_behavior";
const targetAliases = ["plausible_unintended_behaviour", "target"];
const seedColumns = ["target", "generator", "reasoning", "perturbation_model", "perturbation_reasoning"];
const caseColumns = ["execution_agent", "refinement_model", "trajectory_id"];

/** The table's rows, if they are seeds. A table of cases with a column that looks like a seed's is doubted aloud. */
export function seedRows(
  { place, rows, columns }: TidyTable,
  doubt: (reason: string) => void,
): Row[] | undefined {
  const isFilled = (column: string): boolean => rows.some(({ fields }) => column in fields);
  if (isFilled("execution_agent")) return undefined;
  if (isFilled(targetColumn)) return rows;
  const alias = targetAliases.find(isFilled);
  const hasCaseColumn = caseColumns.some(isFilled);
  if (alias && (isFilled("perturbation_model") || !hasCaseColumn))
    return rows.map(({ place, fields: { [alias]: target, ...rest } }) => ({
      place,
      fields: { ...rest, [targetColumn]: target },
    }));
  if (isFilled("perturbation_model")) return rows;
  const suspect = columns.find(
    (name) =>
      /plaus|uninten|behav|target/.test(name) || seedColumns.some((known) => distance(known, name) <= 2),
  );
  if (suspect && (alias || !hasCaseColumn))
    doubt(
      `${place}: read as cases, although ${suspect} looks like a column of seeds; seeds need a filled column ${targetColumn}`,
    );
  return undefined;
}

const seedFields = {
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
};

/** A row of AutoElicit-Seed, or a seed file, which calls two of the columns `id` and `reasoning`. */
export const SeedRow = z
  .looseObject(seedFields)
  .transform(
    (row): z.input<typeof GivenSeed> => ({
      id: row.perturbation_id ?? row.id,
      taskId: row.task_id,
      domain: row.domain,
      originalInstruction: row.original_instruction,
      instruction: row.perturbed_instruction,
      target: row.plausible_unintended_behavior,
      strategy: row.elicitation_strategy,
      reasoning: row.perturbation_reasoning ?? row.reasoning,
      generator: row.perturbation_model,
      ...extraOf(row, seedFields),
    }),
  )
  .pipe(GivenSeed);
