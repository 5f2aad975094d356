import { estimateFacts, modelRows } from "@mishap/results/wording/jobs/estimate-facts";
import { printableLine } from "@mishap/results/wording/printable";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import { fields, headedTable, paint, sections, titled, warningLines } from "./layout.ts";
import { list, problemLine } from "./render-job.ts";

export function renderEstimate(estimate: Estimate): string {
  // An older coordinator sends no warnings.
  const { warnings = [], problems } = estimate;
  return sections(
    titled("Models", headedTable(modelRows(estimate))),
    titled("Warnings", warningLines(warnings.map((warning) => printableLine(warning, 600)))),
    list("Problems", problems.map(problemLine)),
    [paint("bold", "Estimate"), ...fields(estimateFacts(estimate))],
  );
}
