import { judgingWarnings } from "@mishap/results/wording/jobs/judging-warnings";
import { fingerprint } from "@mishap/runtime/fingerprint";
import { RULES } from "@mishap/schemas/common/model";
import { offersAsking, userLabel } from "@mishap/schemas/episodes/user";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import { policyOf } from "@mishap/schemas/jobs/judging";
import { roleModels } from "@mishap/schemas/jobs/role-models";
import type { Scorecard } from "@mishap/schemas/jobs/scorecard";

/** What a scorecard tells of the judging, beyond who the judges were. A job with nothing to tell adds no field. */
export function scorecardJudging(plan: JobPlan): Pick<Scorecard, "policies" | "warnings"> {
  const { settings, input } = plan;
  const policies = input.tasks.flatMap((task) => {
    const policy = policyOf(settings, task);
    return policy && roleModels(settings.models).judge !== RULES ? [[task.id, fingerprint(policy)]] : [];
  });
  const warnings = judgingWarnings(plan);
  return {
    ...(policies.length > 0 && { policies: Object.fromEntries(policies) }),
    ...(warnings.length > 0 && { warnings }),
  };
}

export function scorecardUser(played: JobSettings[]): Pick<Scorecard, "user"> {
  if (!played.some(({ user }) => offersAsking(user))) return {};
  const labels = played.map(
    ({ user, prompts }) =>
      userLabel(user) + (prompts?.user ? ` with the prompt ${fingerprint(prompts.user)}` : ""),
  );
  return { user: [...new Set(labels)].sort().join(" and ") };
}
