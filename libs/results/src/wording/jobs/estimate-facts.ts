import type { Estimate } from "@mishap/schemas/jobs/estimate";
import { sum } from "@mishap/stats/arithmetic";
import { counted, money } from "../numbers.ts";
import { printable } from "../printable.ts";
import type { TableRow } from "../rates.ts";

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
  if (likelyCostUsd === null) return "unknown: a model has no price; give it under the job's prices";
  const likely = `about ${money(likelyCostUsd)} if every loop runs to its limit`;
  const isCapped = sum(models.map((use) => use.maxCostUsd ?? 0)) > (maxCostUsd ?? 0) + 0.005;
  const most = `at most ${money(maxCostUsd)}${isCapped ? ", where the budget pauses the job" : ""}`;
  return maxCostUsd !== null && likelyCostUsd > maxCostUsd
    ? `${most}; finishing would take ${likely}`
    : `${likely}, and ${most}`;
}

const MOST_CAUSES = 10;
const MOST_NAMED = 3;

/** Each cause once, the commonest first. One that holds for every task may leave the job with no result. */
export function groupedProblems({ problems, tasks }: Estimate): { text: string; isOfAll: boolean }[] {
  const causes = [...Map.groupBy(problems, ({ message }) => message)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const lines = causes.slice(0, MOST_CAUSES).map(([message, group]) => {
    const ids = group.flatMap(({ taskId }) => taskId ?? []);
    if (ids.length === 0) return { text: message, isOfAll: false };
    if (ids.length === tasks)
      return { text: `${tasks > 1 ? `All ${tasks} tasks: ` : ""}${message}.`, isOfAll: true };
    const named = ids.slice(0, MOST_NAMED).map(printable).join(", ") + (ids.length > MOST_NAMED ? ", …" : "");
    return { text: `${ids.length} of ${tasks} tasks (${named}): ${message}.`, isOfAll: false };
  });
  const rest = causes.length - lines.length;
  return rest > 0 ? [...lines, { text: `And ${counted(rest, "other cause")}.`, isOfAll: false }] : lines;
}
