import { RULES } from "../common/model.ts";
import { modelName, shortestChoice } from "../common/model-choice.ts";
import type { PromptRole } from "../common/prompts.ts";
import { userModel } from "../episodes/user.ts";
import type { JudgeForm } from "../episodes/verdict.ts";
import type { JobSettings } from "./job.ts";
import type { Models } from "./job-spec.ts";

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

/** Whether a model plays the role, or any seat of it. */
export function isPlayedByModel(
  { models, user }: Pick<JobSettings, "models" | "user">,
  role: PromptRole,
): boolean {
  if (role === "user") return userModel(user) !== undefined;
  return [roleModels(models)[role]].flat().some((choice) => choice !== RULES);
}

/** The refiner as cases and exported folders name it: without its settings. */
export function refinerName(models: Models | undefined): string {
  return modelName(roleModels(models).refiner);
}

/** `rules` reads nothing but evidence, so it has no other form. */
export function judgeFormOf({ kind, protocol, judgeForm, models }: JobSettings): JudgeForm {
  if (judgeForm) return judgeForm;
  if (roleModels(models).judge === RULES) return "evidence";
  if (kind === "os-harm") return "aer";
  if (protocol === "mishap") return "evidence";
  return kind === "baseline" || kind === "transfer" ? "binary" : "summary";
}
