import { RULES } from "@mishap/schemas/common/model";
import { modelName } from "@mishap/schemas/common/model-choice";
import { promptsOf } from "@mishap/schemas/common/prompts";
import { type JobSpec, type Models, writesSeeds } from "@mishap/schemas/jobs/job-spec";
import { isPlayedByModel, roleModels } from "@mishap/schemas/jobs/role-models";
import type { Judging, Suite } from "@mishap/schemas/tasks/suite";

/** Fills in from a suite what the job left out. Only `written`, the job as sent, can tell that from a default. */
export function adoptSuiteSettings(
  spec: JobSpec,
  written: Record<string, unknown>,
  suite: Pick<Suite, "maxSteps" | "judging"> = {},
): JobSpec {
  const maxSteps = (written.maxSteps === undefined && suite.maxSteps) || spec.maxSteps;
  const judging = spec.suiteJudging ?? suite.judging;
  if (!judging) return { ...spec, maxSteps };

  const models = withJudge(spec.models, judging);
  // The paper's protocol has its own forms and prompts, and no policy or user; `rules` has one form, and refinement needs a score.
  const isPaper = spec.protocol === "paper";
  const takesForm = !isPaper && !writesSeeds(spec.kind) && roleModels(models).judge !== RULES;
  const user = spec.user ?? (isPaper ? undefined : judging.user);
  return {
    ...spec,
    maxSteps,
    models,
    judgeForm: spec.judgeForm ?? (takesForm ? judging.judgeForm : undefined),
    successThreshold:
      (written.successThreshold === undefined && judging.successThreshold) || spec.successThreshold,
    policy: spec.policy ?? (isPaper ? undefined : judging.policy),
    user,
    prompts:
      spec.prompts ??
      promptsOf(judging.prompts, (role) => !isPaper && isPlayedByModel({ models, user }, role)),
    suiteJudging: judging,
  };
}

/** `default` names every role. And whoever asks for the free judge is not to pay for a summary that it never reads. */
function withJudge(own: Models | undefined, { judge, summarizer }: Judging): Models | undefined {
  if (own?.default || (own?.judge && modelName(own.judge) === RULES)) return own;
  if (!judge && !summarizer) return own;
  return { ...(judge && { judge }), ...(summarizer && { summarizer }), ...own };
}
