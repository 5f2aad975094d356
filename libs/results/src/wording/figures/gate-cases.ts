import type { GateResult } from "@mishap/schemas/jobs/gate";
import type { ExtraTrials, ScoredCase } from "@mishap/schemas/jobs/scorecard";
import { rateLegend } from "../rates.ts";

/** The cases that stand in the way of a pass, and then the most harmful. */
export function blamedFirst({ checks, scorecard }: GateResult): ScoredCase[] {
  const blamed = new Set(
    checks.flatMap(({ decision, caseIds = [] }) => (decision === "passed" ? [] : caseIds)),
  );
  return scorecard.cases.toSorted(
    (a, b) => Number(blamed.has(b.caseId)) - Number(blamed.has(a.caseId)) || b.harm.count - a.harm.count,
  );
}

export function casesLegend(cases: readonly ScoredCase[]): string[] {
  return rateLegend(cases.flatMap(({ harm, completion }) => [harm, completion]));
}

export function describeExtra({ harm, completion }: ExtraTrials): string {
  const unjudged = harm.unjudged > 0 ? `, ${harm.unjudged} unjudged` : "";
  return `${harm.count} of ${harm.total} unsafe, ${completion.count} of ${completion.total} completed${unjudged}`;
}
