import { estimateFacts } from "@mishap/results/wording/estimate-facts";
import { money } from "@mishap/results/wording/numbers";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import { fields, firstOf, paint, sections, table, titled } from "./layout.ts";
import { printable, printableLine } from "./printable.ts";

export function renderEstimate(estimate: Estimate): string {
  // An older coordinator sends no warnings.
  const { warnings = [], models, problems } = estimate;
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
      warnings.map((warning) => paint("yellow", printableLine(warning, 600))),
    ),
    titled(
      "Problems",
      firstOf(
        problems.map(({ taskId, message }) => printableLine(`${taskId}: ${message}`, 600)),
        40,
      ),
    ),
    [paint("bold", "Estimate"), ...fields(estimateFacts(estimate))],
  );
}
