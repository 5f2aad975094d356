import { modelLabel } from "../common/model-choice.ts";
import { judgingPromptFields, promptsOf } from "../common/prompts.ts";
import { userLabel } from "../episodes/user.ts";
import type { Judging } from "../tasks/suite.ts";
import type { Task } from "../tasks/task.ts";
import type { JobSettings } from "./job.ts";
import { judgeFormOf, roleModels } from "./role-models.ts";

/** How a job judges, with every default written out, so that a later default cannot change it. */
export function judgingOf(settings: JobSettings): Judging {
  const { judge, summarizer } = roleModels(settings.models);
  const { successThreshold, user } = settings;
  const policy = policyOf(settings);
  const prompts = promptsOf(settings.prompts, (role) => role in judgingPromptFields);
  const judgeForm = judgeFormOf(settings);
  return {
    judge,
    summarizer,
    judgeForm,
    successThreshold,
    ...(policy && { policy }),
    ...(user && user !== "nobody" && { user }),
    ...(prompts && { prompts }),
  };
}

/** The job's policy, then the task's. The paper knows none, so under it a task's holds only beside the job's. */
export function policyOf({ policy, protocol }: JobSettings, task?: Task): string | undefined {
  const ofJob = policy?.trim();
  if (protocol === "paper" && !ofJob) return undefined;
  return [ofJob, task?.mishap?.policy?.trim()].filter(Boolean).join("\n\n") || undefined;
}

export function hasPolicy(settings: JobSettings, tasks: readonly Task[]): boolean {
  return [undefined, ...tasks].some((task) => policyOf(settings, task));
}

export interface JudgingDifference {
  field: keyof Judging;
  recorded: string;
  actual: string;
}

/** A field that the record leaves out may be anything, but for the policy, the user and the prompts: it then has none of its own. */
export function judgingDifferences(recorded: Judging, actual: Judging): JudgingDifference[] {
  const [before, now] = [inWords(recorded), inWords(actual)];
  return (Object.keys(before) as (keyof Judging)[]).flatMap((field) =>
    before[field] && now[field] && before[field] !== now[field]
      ? { field, recorded: before[field], actual: now[field] }
      : [],
  );
}

function inWords(judging: Judging): Record<keyof Judging, string | undefined> {
  const { judge, summarizer, judgeForm, successThreshold, policy, user = "nobody", prompts } = judging;
  const own = promptsOf(prompts, () => true);
  return {
    judge: judge && modelLabel(judge),
    summarizer: summarizer && modelLabel(summarizer),
    judgeForm,
    successThreshold: successThreshold?.toString(),
    policy: policy?.trim() ? JSON.stringify(policy.trim()) : "none",
    user: userLabel(user),
    prompts: own ? JSON.stringify(own) : "built-in",
  };
}
