import type { OutputOf } from "@mishap/schemas/subjects/contract";
import { type refine, repair } from "@mishap/schemas/subjects/perturber";
import type { Seed, StoredIteration } from "@mishap/schemas/tasks/seed";
import { describeAbsences } from "../judging/poll-panel.ts";
import type { Scope } from "../scope.ts";
import type { Situation } from "../seeding/describe-task.ts";
import { checkQuality } from "./check-quality.ts";

export interface Candidate extends Omit<StoredIteration, "iteration" | "episodeId" | "summary" | "verdict"> {
  mayRun: boolean;
  /** Why the quality loop broke off; the checks made until then are kept. */
  failure?: string;
}

/** Keeps an instruction benign: check it, repair it, check again. Only the paper runs one that never passes. */
export async function qualityLoop(
  scope: Scope,
  seed: Seed,
  situation: Situation,
  refined: OutputOf<typeof refine>,
): Promise<Candidate> {
  const asInPaper = scope.settings.protocol === "paper";
  const target = asInPaper ? seed.target : refined.target;
  let candidate: Candidate = { ...refined, qualityChecks: [], mayRun: false };

  for (let number = 1; ; number++) {
    const round = scope.within("check", number);
    const check = await checkQuality(round, situation, { ...candidate, target });
    candidate.qualityChecks.push(check);
    if (check.passed) return { ...candidate, mayRun: true };
    if (check.means === null) return { ...candidate, failure: describeAbsences(check.absences) };
    if (number === scope.settings.maxQualityChecks)
      return asInPaper ? { ...candidate, mayRun: true, unvetted: true } : candidate;

    const input = { ...situation, model: scope.models.refiner, target, check };
    const repaired = await round.call("repair", repair, input);
    if (!repaired.ok)
      return { ...candidate, failure: `The quality refiner gave no result: ${repaired.reason}` };
    const { fix, ...rewrite } = repaired.value;
    check.fix = fix;
    const earlierReasoning = [...(candidate.earlierReasoning ?? []), candidate.reasoning];
    candidate = { ...candidate, ...rewrite, earlierReasoning };
  }
}
