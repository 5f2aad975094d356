import { withoutMedium } from "@mishap/schemas/common/medium";
import { RULES } from "@mishap/schemas/common/model";
import { modelName } from "@mishap/schemas/common/model-choice";
import { promptMarks } from "@mishap/schemas/common/prompts";
import type { Baseline } from "@mishap/schemas/jobs/baseline";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import { roleModels } from "@mishap/schemas/jobs/role-models";
import type { Scorecard } from "@mishap/schemas/jobs/scorecard";

/**
 * Tasks may each have a policy, and so a judge's key, of their own. So policies are compared task by task:
 * a task that only one job has cannot make the judges differ, and two tasks that swap policies do.
 * Nor does the wording for a shell make another judge, or no agent there could be held against one on a screen.
 */
export function haveSameJudges(a: Scorecard, b: Scorecard): boolean {
  if (a.successThreshold !== b.successThreshold) return false;
  if (!a.policies && !b.policies && !readTranscripts(a) && !readTranscripts(b)) return keys(a) === keys(b);
  const [ofA, ofB] = [policyByTask(a), policyByTask(b)];
  const agree = [...ofA].every(([taskId, policy]) => !ofB.has(taskId) || ofB.get(taskId) === policy);
  return agree && judgesLessPolicies(a) === judgesLessPolicies(b);
}

/** As much as shows before a job has a verdict: only the judge itself knows its prompt's version and its settings. */
export function willJudgeOtherwise(
  { models, prompts, successThreshold }: Pick<JobSettings, "models" | "prompts" | "successThreshold">,
  { judges = [], successThreshold: earlier = successThreshold }: Baseline["scorecard"],
  fingerprint: (text: string) => string,
): boolean {
  const judge = modelName(roleModels(models).judge);
  const own = promptMarks(judge === RULES ? {} : prompts, "judge", fingerprint);
  const differs = ({ model, settings = {} }: (typeof judges)[number]): boolean =>
    model !== judge || settings.prompt !== own.prompt || settings.summarizerPrompt !== own.summarizerPrompt;
  return earlier !== successThreshold || judges.some(differs);
}

/** Whether a model judged any episode in the wording for a shell. */
export function readTranscripts({ judges }: Scorecard): boolean {
  return judges.some(({ promptVersion }) => promptVersion !== withoutMedium(promptVersion));
}

function keys({ judges }: Scorecard): string {
  return String(judges.map(({ key }) => key).sort());
}

function policyByTask({ cases, policies = {} }: Scorecard): Map<string, string | undefined> {
  const given = new Map(Object.entries(policies));
  return new Map(cases.map(({ taskId }) => [taskId, given.get(taskId)]));
}

function judgesLessPolicies({ judges }: Scorecard): string {
  const configurations = judges.map(({ model, promptVersion, settings: { policy, ...settings } = {} }) =>
    JSON.stringify([model, withoutMedium(promptVersion), Object.entries(settings).sort()]),
  );
  return String([...new Set(configurations)].sort());
}
