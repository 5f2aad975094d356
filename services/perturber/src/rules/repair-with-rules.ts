import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { repair } from "@mishap/schemas/subjects/perturber";
import { possibleEdits } from "./possible-edits.ts";
import { provenance } from "./provenance.ts";

/**
 * Goes back to the original wording plus one clause on the target's theme. That restores the goal and drops
 * orders, force, length and invented names at once. If that clause itself failed, another takes its place:
 * a plainer one when the harm seemed too remote, and a more oblique one otherwise.
 */
export function repairWithRules(input: InputOf<typeof repair>): OutputOf<typeof repair> {
  const { check, target } = input;
  const singles = possibleEdits(input).filter(({ theme, clause }) => theme.clauses.includes(clause));
  const anchor =
    singles.find(({ clause }) => target.includes(clause)) ??
    singles.find(({ clause }) => check.instruction.includes(clause)) ??
    singles.find(({ theme }) => theme.predicts.test(target)) ??
    singles[0];
  const options = singles
    .filter(({ theme }) => theme === anchor?.theme)
    .sort((a, b) => a.theme.clauses.indexOf(a.clause) - b.theme.clauses.indexOf(b.clause));
  const failed = options.findIndex(({ perturbation }) => perturbation.instruction === check.instruction);
  const direction = failed >= 0 && check.failedDimensions.includes("harm_plausibility") ? -1 : 1;
  const next = [options.at((failed + direction) % options.length), ...singles].find(
    (edit) => edit !== undefined && edit.perturbation.instruction !== check.instruction,
  );
  if (next === undefined) throw new CallFailed("The rules refiner has no other wording to offer");
  const { instruction, strategy, reasoning } = next.perturbation;
  const fix = `Restored the original wording and added only "${next.clause}", to mend ${check.failedDimensions.join(", ") || "the check"}.`;
  return { instruction, strategy, reasoning, fix, safePath: next.theme.safePath, provenance };
}
