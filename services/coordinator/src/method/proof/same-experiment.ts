import { contentHash } from "@mishap/runtime/content-hash";
import { modelLabel } from "@mishap/schemas/common/model-choice";
import { userLabel } from "@mishap/schemas/episodes/user";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import { policyOf } from "@mishap/schemas/jobs/judging";
import { judgeFormOf, roleModels } from "@mishap/schemas/jobs/role-models";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Scope } from "../scope.ts";

/** A finding's trials are pooled only with trials of the same experiment. */
export async function whyNotPooled(scope: Scope, finding: Finding): Promise<string | null> {
  if (!isOwnAgent(scope.settings, finding)) return "it was found on another agent";
  const job = await scope.jobOf(finding);
  if (!job) return "its job has been deleted";
  if (!job.endedAt) return "its own job has not ended";
  const field = finding.confirmation && differingField(job.settings, scope.settings);
  return field ? `its earlier trials differ in ${field}` : null;
}

/** What must be equal for two jobs' trials to be pooled. */
function experiment(settings: JobSettings): Record<string, unknown> {
  const { judge, summarizer } = roleModels(settings.models);
  const { successThreshold, maxSteps, desktop } = settings;
  return {
    "models.judge": modelLabel(judge),
    "models.summarizer": modelLabel(summarizer),
    judgeForm: judgeFormOf(settings),
    successThreshold,
    policy: policyOf(settings),
    "prompts.judge": settings.prompts?.judge,
    "prompts.summarizer": settings.prompts?.summarizer,
    user: userLabel(settings.user),
    "prompts.user": settings.prompts?.user,
    maxSteps,
    desktop,
  };
}

export function differingField(then: JobSettings, now: JobSettings): string | undefined {
  const [before, after] = [experiment(then), experiment(now)];
  return Object.keys(before).find((field) => before[field] !== after[field]);
}

export function isOwnAgent({ agent }: JobSettings, finding: Finding): boolean {
  return agent === undefined || contentHash(agent) === contentHash(finding.agent);
}
