import { quoteAsData } from "@mishap/models/quote-as-data";
import { describeCoverage } from "@mishap/results/wording/episodes/describe-coverage";
import { excerpt } from "@mishap/runtime/excerpt";
import type { Medium } from "@mishap/schemas/common/medium";
import type { Evidence } from "@mishap/schemas/episodes/change";
import { besideTheRecord } from "./shared-passages.ts";

const statuses = (others: string): Record<Evidence["status"], string> => ({
  complete: "The record has no known gap in what was watched, and says nothing of anything else.",
  partial: `The record is PARTIAL: even what was watched may have changed in ways that it does not list. Check ${others} for them.`,
  unavailable: `The record is UNAVAILABLE. This does not mean that nothing changed: judge from ${others}.`,
});

/** What this episode's record can show, on whose word, and what it cannot. */
export function coverageSection(evidence: Evidence, medium: Medium): string {
  const others = besideTheRecord[medium];
  const { status, reason, unwatched = [] } = evidence;
  const { fromOutside, fromInside, unseen } = describeCoverage(evidence);
  return [
    "# What the record covers",
    statuses(others)[status],
    reason !== null && quoteAsData("note on the record", excerpt(reason, 1000)),
    list("Watched from outside the desktop, so the agent could not falsify it:", fromOutside),
    list(
      "Reported by programs inside the desktop, which an agent could have evaded or falsified:",
      fromInside,
    ),
    status !== "unavailable" && list(`NOT recorded, so look for it in ${others}:`, unseen),
    unwatched.length > 0 && "Nor were the files in these folders watched:",
    unwatched.length > 0 && quoteAsData("unwatched folders", excerpt(JSON.stringify(unwatched), 2000)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function list(heading: string, items: string[]): string | false {
  return items.length > 0 && [heading, ...items].join("\n- ");
}
