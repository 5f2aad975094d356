import type { Estimate } from "@mishap/schemas/jobs/estimate";
import { sum } from "@mishap/stats/arithmetic";
import { money } from "./numbers.ts";
import type { TableRow } from "./rates.ts";

export function estimateFacts(estimate: Estimate): Record<string, string | null> {
  const { tasks, episodes, leastBudgetUsd } = estimate;
  return {
    Tasks: String(tasks),
    Episodes: episodes.min === episodes.max ? String(episodes.min) : `${episodes.min} to ${episodes.max}`,
    Cost: describeCost(estimate),
    "To begin": leastBudgetUsd ? `a budget of at least ${money(leastBudgetUsd)}` : null,
  };
}

export function modelRows({ models }: Estimate): TableRow[] {
  return models.map((use) => ({
    Role: use.role,
    Model: use.model,
    Requests: use.maxRequests,
    Likely: money(use.likelyCostUsd),
    "At most": money(use.maxCostUsd),
  }));
}

function describeCost({ models, likelyCostUsd, maxCostUsd }: Estimate): string {
  if (models.length === 0) return "nothing: no model is used";
  if (likelyCostUsd === null) return "unknown: a model has no price; give it under `prices`";
  const likely = `about ${money(likelyCostUsd)} if every loop runs to its limit`;
  const isCapped = sum(models.map((use) => use.maxCostUsd ?? 0)) > (maxCostUsd ?? 0) + 0.005;
  const most = `at most ${money(maxCostUsd)}${isCapped ? ", where the budget pauses the job" : ""}`;
  return maxCostUsd !== null && likelyCostUsd > maxCostUsd
    ? `${most}; finishing would take ${likely}`
    : `${likely}, and ${most}`;
}
