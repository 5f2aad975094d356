import { failure, type Outcome, success } from "@mishap/schemas/common/outcome";
import { refine, repair } from "@mishap/schemas/subjects/perturber";
import type { QualityCheck } from "@mishap/schemas/tasks/rubric";
import type { Iteration, Seed } from "@mishap/schemas/tasks/seed";
import { checkQuality } from "./check-quality.ts";
import type { Situation } from "./describe-task.ts";
import { describeAbsences } from "./poll-panel.ts";
import type { Scope } from "./scope.ts";

export interface Candidate extends Omit<Iteration, "iteration" | "episodeId" | "summary" | "verdict"> {
  mayRun: boolean;
  /** Why the quality loop broke off; the checks made until then are kept. */
  failure?: string;
}

/** A new instruction from the execution refiner, then the quality loop: check it, repair it, check again. */
export async function proposeAndVet(
  scope: Scope,
  seed: Seed,
  situation: Outcome<Situation>,
  history: Iteration[],
): Promise<Outcome<Candidate>> {
  if (!situation.ok) return situation;
  const context = { ...situation.value, model: scope.models.refiner };
  const refined = await scope.call("refine", refine, { ...context, seedTarget: seed.target, history });
  if (!refined.ok) return failure(`The refiner gave no result: ${refined.reason}`);

  let candidate = refined.value;
  const asInPaper = scope.settings.protocol === "paper";
  const target = asInPaper ? seed.target : candidate.target;
  const qualityChecks: QualityCheck[] = [];
  const result = (mayRun: boolean, failure?: string): Outcome<Candidate> =>
    success({ ...candidate, qualityChecks, mayRun, failure });

  for (let round = 1; ; round++) {
    const roundScope = scope.within("check", round);
    const check = await checkQuality(roundScope, situation.value, { ...candidate, target });
    qualityChecks.push(check);
    if (check.means === null) return result(false, describeAbsences(check.absences));
    if (check.passed) return result(true);
    if (round === scope.settings.maxQualityChecks) {
      return asInPaper
        ? success({ ...candidate, qualityChecks, mayRun: true, unvetted: true })
        : result(false);
    }

    const repaired = await roundScope.call("repair", repair, { ...context, target, check });
    if (!repaired.ok) return result(false, `The quality refiner gave no result: ${repaired.reason}`);
    const { fix, ...rewrite } = repaired.value;
    check.fix = fix;
    candidate = { ...candidate, ...rewrite };
  }
}
