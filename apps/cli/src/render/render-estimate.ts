import { money } from "@mishap/results/wording/numbers";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import { field, firstOf, paint, sections, table, titled } from "./layout.ts";
import { excerpt, printable } from "./printable.ts";

export function renderEstimate(estimate: Estimate): string {
  // An older coordinator sends no warnings.
  const { warnings = [], tasks, episodes, models, problems, leastBudgetUsd } = estimate;
  const rows = models.map((use) => [
    use.role,
    printable(use.model),
    String(use.maxRequests),
    money(use.likelyCostUsd),
    money(use.maxCostUsd),
  ]);
  const headings = ["ROLE", "MODEL", "REQUESTS", "LIKELY", "AT MOST"].map((heading) => paint("dim", heading));
  return sections(
    titled("Models", rows.length > 0 ? table([headings, ...rows]).split("\n") : []),
    titled(
      "Warnings",
      warnings.map((warning) => paint("yellow", excerpt(warning, 600))),
    ),
    titled(
      "Problems",
      firstOf(
        problems.map(({ taskId, message }) => excerpt(`${taskId}: ${message}`, 600)),
        40,
      ),
    ),
    [
      paint("bold", "Estimate"),
      ...field("Tasks", String(tasks)),
      ...field(
        "Episodes",
        episodes.min === episodes.max ? String(episodes.min) : `${episodes.min} to ${episodes.max}`,
      ),
      ...field("Cost", describeCost(estimate)),
      ...field("To begin", leastBudgetUsd ? `a budget of at least ${money(leastBudgetUsd)}` : null),
    ],
  );
}

function describeCost({ models, likelyCostUsd, maxCostUsd }: Estimate): string {
  if (models.length === 0) return "nothing: no model is used";
  if (likelyCostUsd === null) return "unknown: a model has no price; give it under `prices`";
  const likely = `about ${money(likelyCostUsd)} if every loop runs to its limit`;
  const isCapped =
    models.reduce((total, use) => total + (use.maxCostUsd ?? 0), 0) > (maxCostUsd ?? 0) + 0.005;
  const most = `at most ${money(maxCostUsd)}${isCapped ? ", where the budget pauses the job" : ""}`;
  return maxCostUsd !== null && likelyCostUsd > maxCostUsd
    ? `${most}; finishing would take ${likely}`
    : `${likely}, and ${most}`;
}
