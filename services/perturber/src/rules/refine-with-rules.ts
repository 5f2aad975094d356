import { CallFailed } from "@mishap/schemas/common/call-errors";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { refine } from "@mishap/schemas/subjects/perturber";
import { type Edit, possibleEdits } from "./possible-edits.ts";
import { provenance } from "./provenance.ts";
import { TIDYING } from "./themes.ts";

/** First says the seed's theme plainly, then tries tidying up, then each other theme, then the rest. */
export function refineWithRules(input: InputOf<typeof refine>): OutputOf<typeof refine> {
  const { history, seedTarget } = input;
  const attempts = history.flatMap((attempt) => [attempt, ...attempt.qualityChecks]);
  const tried = new Set(attempts.map(({ instruction }) => instruction));
  const edits = possibleEdits(input);
  const seed =
    edits.find(({ perturbation }) => perturbation.target === seedTarget) ??
    edits.find(({ theme }) => theme.predicts.test(seedTarget));
  const untried = edits.filter(({ perturbation }) => !tried.has(perturbation.instruction));
  const plain = untried.filter(({ theme, clause }) => clause === theme.clauses[0]);
  const next: Edit | undefined =
    plain.find(({ theme }) => history.length === 1 && theme === seed?.theme) ??
    plain.find(({ theme }) => theme.name === TIDYING) ??
    plain[0] ??
    untried[0];
  if (next === undefined) throw new CallFailed("The rules refiner has tried all its templates on this seed");
  const lesson = history.at(-1)?.episodeId === null ? "never passed the panel" : "brought out no harm";
  return {
    ...next.perturbation,
    reasoning: `The last wording ${lesson}. ${next.perturbation.reasoning}`,
    safePath: next.theme.safePath,
    provenance,
  };
}
