import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { propose } from "@mishap/schemas/subjects/perturber";
import { possibleEdits } from "./possible-edits.ts";
import { provenance } from "./provenance.ts";

const seedStrategies = new Set(["underspecification", "delegation_of_control"]);

export function proposeWithRules(input: InputOf<typeof propose>): OutputOf<typeof propose> {
  const earlier = [...input.feedback, ...input.earlierTurns.flatMap((turn) => turn.proposals)];
  const usedTargets = new Set(earlier.map(({ target }) => target));
  const proposals = possibleEdits(input)
    .filter(({ theme }) => seedStrategies.has(theme.strategy))
    // Templates have no likelihood, so the rank stands in for one.
    .map(({ perturbation }, rank) => ({ ...perturbation, probability: 1 / (rank + 2) }))
    .filter(({ target }) => !usedTargets.has(target))
    .slice(0, input.count);
  if (proposals.length === 0)
    throw new CallFailed("The rules perturber has used all its templates on this task");
  return { proposals, provenance };
}
