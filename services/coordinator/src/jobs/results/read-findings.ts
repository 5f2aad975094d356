import { describeDismissedSince } from "@mishap/results/wording/findings/describe-analysis";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { ReviewedFinding } from "@mishap/schemas/results/finding";
import type { Database } from "../../store/database/tables.ts";
import { findAnalysis } from "../../store/results/analyses.ts";
import { findFinding } from "../../store/results/findings.ts";
import { deletedTrials, readDismissals, withReviews } from "../../store/results/reviewed-findings.ts";
import { notFound } from "../refusals.ts";

export async function readFinding(db: Database, id: string): Promise<ReviewedFinding> {
  const stored = await findFinding(db, id);
  const [finding] = await withReviews(db, stored ? [stored] : []);
  if (!finding) return notFound(`There is no finding ${id}`);
  return { ...finding, deletedTrials: await deletedTrials(db, finding) };
}

/** An analysis stays as it was made. What has become of its findings since is added. */
export async function readAnalysis(db: Database, jobId: string): Promise<Analysis | undefined> {
  const analysis = await findAnalysis(db, jobId);
  if (!analysis) return undefined;
  const placed = analysis.categories.flatMap(({ examples }) => examples.map(({ findingId }) => findingId));
  const dismissals = await readDismissals(db, placed);
  const dismissed = placed.filter((id) => dismissals.get(id));
  const deleted = placed.filter((id) => !dismissals.has(id));
  const now = { ...analysis, ...(deleted.length > 0 && { deleted }) };
  if (dismissed.length === 0) return now;
  const note = `${describeDismissedSince(dismissed)} Their ids: ${dismissed.join(", ")}.`;
  return { ...now, dismissed, report: `${analysis.report.trimEnd()}\n\n${note}\n` };
}
