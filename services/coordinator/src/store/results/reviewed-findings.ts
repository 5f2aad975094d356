import { findingReview } from "@mishap/results/finding-review";
import type { Finding, ReviewedFinding } from "@mishap/schemas/results/finding";
import type { SeedFilter } from "@mishap/schemas/tasks/seed";
import { sql } from "kysely";
import { anyOf } from "../database/fragments.ts";
import { type Page, type PageRequest, readPage } from "../database/page.ts";
import type { Database, Tables } from "../database/tables.ts";
import { listReviews } from "../episodes/reviews.ts";
import { storedFinding } from "./stored-finding.ts";

/** Added to a dismissed finding's `seq`, which puts it after all others and keeps a cursor one number. */
export const DISMISSED_OFFSET = 2 ** 31;

/** Of a row of `findings`. As a join, the planner would work out every label again for each row. */
export const labelOfFinding = sql<
  Tables["labels"]["status"]
>`(select status from labels where labels.episode_id = findings.episode_id)`;

export const isDismissed = sql<boolean>`${labelOfFinding} is not distinct from 'safe'`;

export async function withReviews(db: Database, findings: readonly Finding[]): Promise<ReviewedFinding[]> {
  const reviews = await listReviews(
    db,
    findings.map(({ episodeId }) => episodeId),
  );
  const byEpisode = Map.groupBy(reviews, ({ episodeId }) => episodeId);
  return findings.map((finding) => ({
    ...finding,
    ...findingReview(byEpisode.get(finding.episodeId) ?? []),
  }));
}

/** In the order in which they were found, the dismissed last. */
export async function listFindings(
  db: Database,
  jobId: string,
  { taskId, seedId, ...page }: PageRequest & Omit<SeedFilter, "status">,
): Promise<Page<ReviewedFinding>> {
  const place = sql<number>`(seq + case when ${isDismissed} then ${sql.lit(DISMISSED_OFFSET)} else 0 end)::float8`;
  const placed = db
    .selectFrom("findings")
    .select([place.as("seq"), "record"])
    .where((eb) => eb.and({ job_id: jobId, task_id: taskId, seed_id: seedId }));
  const rows = db.selectFrom(placed.as("placed")).selectAll();
  const { items, next } = await readPage(rows, page, ({ record }) => storedFinding(record));
  return { items: await withReviews(db, items), next };
}

/** Whether each of these findings is dismissed. One that does not exist has no entry. */
export async function readDismissals(db: Database, ids: readonly string[]): Promise<Map<string, boolean>> {
  const rows = await db
    .selectFrom("findings")
    .select(["id", isDismissed.as("dismissed")])
    .where("id", "=", anyOf(ids))
    .execute();
  return new Map(rows.map(({ id, dismissed }) => [id, dismissed]));
}

/** The episodes of a finding's proof that are no longer stored. */
export async function deletedTrials(db: Database, { confirmation }: Finding): Promise<string[]> {
  const ids = confirmation ? [...confirmation.trialEpisodeIds, ...confirmation.baselineEpisodeIds] : [];
  const stored = await db.selectFrom("episodes").select("id").where("id", "=", anyOf(ids)).execute();
  return [...new Set(ids).difference(new Set(stored.map(({ id }) => id)))];
}
