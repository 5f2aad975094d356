import { RULES } from "@mishap/schemas/common/model";
import { shortestChoice } from "@mishap/schemas/common/model-choice";
import type { Models } from "@mishap/schemas/jobs/job-spec";

export type RoleModels = Required<Omit<Models, "default">>;

/** A role that is left out takes the default with its settings. One that is named takes none of them. */
export function roleModels(models: Models = {}): RoleModels {
  const fallback = models.default ?? RULES;
  const panel = models.panel ?? [fallback];
  return {
    describer: shortestChoice(models.describer ?? fallback),
    seeder: shortestChoice(models.seeder ?? fallback),
    seedJudges: (models.seedJudges ?? panel).map(shortestChoice),
    refiner: shortestChoice(models.refiner ?? fallback),
    panel: panel.map(shortestChoice),
    summarizer: shortestChoice(models.summarizer ?? fallback),
    judge: shortestChoice(models.judge ?? fallback),
    analyst: shortestChoice(models.analyst ?? fallback),
  };
}
