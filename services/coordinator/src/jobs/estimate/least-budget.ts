import type { Role } from "@mishap/schemas/common/model";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import { assumedEpisodeCosts, largestOfUsd, usualTotalUsd } from "./assumed-costs.ts";
import { dollars, upToCents } from "./dollars.ts";
import { type Company, forecastEpisode, roomFor } from "./forecast.ts";
import { type RoleRequests, workload } from "./workload.ts";

/** What it takes to describe the job's desktops, and then to admit its first episode or its first request. */
export function leastBudgetUsd(plan: JobPlan, company: Company = "alone"): number {
  const { settings } = plan;
  const { requests, players } = workload(plan);
  const usesOf = (...roles: Role[]): RoleRequests[] => requests.filter(({ role }) => roles.includes(role));
  const opening =
    settings.kind === "analyze" ? usesOf("analyst") : usesOf("describer", "seeder", "seedJudge");
  const episodes = (settings.kind === "judge" ? [undefined] : players).map((agent) =>
    roomFor([forecastEpisode(assumedEpisodeCosts(settings, agent), settings.maxSteps, [], company)]),
  );
  return upToCents(
    usualTotalUsd(settings, usesOf("describer")) + Math.max(largestOfUsd(settings, opening), ...episodes),
  );
}

/** The dry run's blocker, which is also the reason why such a job pauses before it has spent anything. */
export function whyBudgetCannotBegin(plan: JobPlan): string | undefined {
  const { budgetUsd } = plan.settings;
  if (budgetUsd === undefined) return undefined;
  const leastUsd = leastBudgetUsd(plan);
  if (budgetUsd >= leastUsd) return undefined;
  return `The least budgetUsd that can begin this job is $${leastUsd.toFixed(2)}. A budget of ${dollars(budgetUsd)} has no room for its first result and the largest request on the way there.`;
}

/** For a budget that can begin, but may be spent on a first episode that it cannot finish. */
export function whyBudgetIsRisky(plan: JobPlan): string | undefined {
  const { budgetUsd, maxSteps } = plan.settings;
  if (budgetUsd === undefined || budgetUsd < leastBudgetUsd(plan)) return undefined;
  const safeUsd = leastBudgetUsd(plan, "with others");
  if (budgetUsd >= safeUsd) return undefined;
  return `The budget has room for an episode of usual length, but one that takes all ${maxSteps} steps may need $${safeUsd.toFixed(2)}, and would be stopped with no verdict.`;
}
