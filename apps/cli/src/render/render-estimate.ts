import { estimateFacts } from "@mishap/results/wording/estimate-facts";
import { money } from "@mishap/results/wording/numbers";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import { fields, headedTable, paint, sections, titled, warningLines } from "./layout.ts";
import { printableLine } from "./printable.ts";
import { list, problemLine } from "./render-job.ts";

export function renderEstimate(estimate: Estimate): string {
  // An older coordinator sends no warnings.
  const { warnings = [], models, problems } = estimate;
  const rows = models.map((use) => ({
    Role: use.role,
    Model: use.model,
    Requests: use.maxRequests,
    Likely: money(use.likelyCostUsd),
    "At most": money(use.maxCostUsd),
  }));
  return sections(
    titled("Models", headedTable(rows)),
    titled("Warnings", warningLines(warnings.map((warning) => printableLine(warning, 600)))),
    list("Problems", problems.map(problemLine)),
    [paint("bold", "Estimate"), ...fields(estimateFacts(estimate))],
  );
}
