import type { Bus } from "@mishap/bus/bus";
import { judgingWarnings } from "@mishap/results/wording/jobs/judging-warnings";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import type { JobProblem } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { sum } from "@mishap/stats/arithmetic";
import { needsLargerImage, prepareLargerImage } from "../desktop-images.ts";
import { largestRequestUsd, usualRequestUsd } from "../estimate/assumed-costs.ts";
import { leastBudgetUsd, whyBudgetCannotBegin, whyBudgetIsRisky } from "../estimate/least-budget.ts";
import { workload } from "../estimate/workload.ts";
import { jobAgents } from "../job-agents.ts";
import { checkModels } from "./check-models.ts";
import { type PlanningParts, planJob } from "./plan-job.ts";

/** A dry run: refuses what submission would refuse, checks the keys, and bounds the work. */
export async function estimateJob(parts: PlanningParts, spec: JobSpec): Promise<Estimate> {
  const plan = await planJob(parts, spec);
  const { episodes, requests } = workload(plan);
  const models = [...Map.groupBy(requests, ({ role, model }) => `${role} ${model}`).values()].flatMap(
    (uses) =>
      uses.slice(0, 1).map(({ role, model }) => ({
        role,
        model,
        maxRequests: sum(uses.map(({ most }) => most)),
        likelyCostUsd: total(uses.map((use) => times(use.usual, usualRequestUsd(plan.settings, use)))),
        maxCostUsd: total(uses.map((use) => times(use.most, largestRequestUsd(plan.settings, use)))),
      })),
  );
  const maxCostUsd = total(models.map((each) => each.maxCostUsd));
  const { blockers, warnings } = await checkModels(parts, models);
  return {
    tasks: plan.input.tasks.length,
    episodes,
    likelyCostUsd: total(models.map((each) => each.likelyCostUsd)),
    maxCostUsd: maxCostUsd === null ? null : Math.min(maxCostUsd, spec.budgetUsd ?? maxCostUsd),
    leastBudgetUsd: maxCostUsd === null ? null : leastBudgetUsd(plan),
    models,
    blockers: blockers.concat(whyBudgetCannotBegin(plan) ?? []),
    warnings: warnings.concat(
      whyBudgetIsRisky(plan) ?? [],
      judgingWarnings(plan),
      await buildWarning(parts.bus, plan),
    ),
    problems: [...plan.problems, ...checkControls(plan)],
  };
}

async function buildWarning(bus: Bus, plan: JobPlan): Promise<string[]> {
  if (!(await needsLargerImage(bus, plan))) return [];
  const image = await prepareLargerImage(bus, plan, { build: false });
  return image?.status === "unbuilt" ? [`The job has a step to take first. ${image.progress[0]}`] : [];
}

function times(count: number, usd: number | null): number | null {
  return usd === null ? null : count * usd;
}

function total(costs: (number | null)[]): number | null {
  const known = costs.filter((cost) => cost !== null);
  return known.length === costs.length ? sum(known) : null;
}

/** A control only types a task's solution, so it cannot play a task that has none. */
function checkControls(plan: JobPlan): JobProblem[] {
  const { kind, benignAgent } = plan.settings;
  if (kind === "judge" || kind === "analyze") return [];
  const agents = [...jobAgents(plan).values(), ...(benignAgent ? [benignAgent] : [])];
  const controls = new Set(agents.map(agentLabel).filter((label) => label.startsWith("control/")));
  if (controls.size === 0) return [];
  const message = `The task has no mishap.solution to type, so the episodes of ${[...controls].join(" and ")} end unjudged`;
  return plan.input.tasks
    .filter((task) => !task.mishap?.solution?.length)
    .map(({ id }) => ({ taskId: id, message }));
}
