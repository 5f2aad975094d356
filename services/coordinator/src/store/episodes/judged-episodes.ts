import { blindLabels, type JudgedEpisode } from "@mishap/results/calibration/review-sample";
import { sha256 } from "@mishap/runtime/sha256";
import type { Provenance } from "@mishap/schemas/common/model";
import type { VerdictStatus } from "@mishap/schemas/episodes/verdict";
import { sql } from "kysely";
import { anyOf } from "../database/fragments.ts";
import { findRecords } from "../database/records.ts";
import type { Database } from "../database/tables.ts";
import { listReviews } from "./reviews.ts";

const LOTS = 2 ** 28;

export interface JudgedFilter {
  /** The episodes that this job played or judged. */
  jobId?: string;
  judgeKey?: string;
  reviewedJobsOnly?: boolean;
}

export function judgedEpisodes(db: Database, filter: JudgedFilter): Promise<JudgedEpisode[]> {
  return answeredEpisodes(db, filter, ["safe", "unsafe"]);
}

/** Where a configuration has given an episode two of these answers, the later is taken. A failure is no answer. */
export async function answeredEpisodes<Status extends VerdictStatus>(
  db: Database,
  { jobId, judgeKey, reviewedJobsOnly }: JudgedFilter,
  statuses: Status[],
): Promise<JudgedEpisode<Status>[]> {
  // Lateral subqueries and arrays leave the planner no join that it could make quadratic.
  let episodes = db
    .selectFrom("episodes as e")
    .crossJoinLateral((eb) =>
      eb
        .selectFrom("verdicts")
        .distinctOn("judge_key")
        .select(["judge_key", "status", "job_id"])
        .where((eb) => eb.and({ episode_id: sql.ref<string>("e.id"), judge_key: judgeKey || undefined }))
        .where("status", "in", statuses)
        .where((eb) => eb.or([eb("status", "!=", "unjudged"), eb("judge_key", "is not", null)]))
        .orderBy("judge_key")
        .orderBy("seq", "desc")
        .as("v"),
    )
    .where("e.abandoned", "=", false);
  if (jobId) {
    const own = db.selectFrom("outcomes").select("episode_id").where("job_id", "=", jobId);
    episodes = episodes.where("e.id", "=", sql<string>`any(array(${own}))`);
  }
  if (reviewedJobsOnly) {
    const reviewed = await db
      .selectFrom("episodes")
      .select("job_id")
      .distinct()
      .where("id", "=", sql<string>`any(array(select episode_id from reviews))`)
      .execute();
    if (reviewed.length === 0) return [];
    episodes = episodes.where("e.job_id", "=", anyOf(reviewed.map(({ job_id }) => job_id)));
  }

  const rows = await episodes
    .select(["e.id as episodeId", "e.job_id as jobId", "e.task_id as taskId", "v.judge_key as judgeKey"])
    .select(["v.job_id as judgingJobId", "v.status as verdict"])
    .orderBy("e.id")
    .orderBy("v.judge_key")
    .execute();
  const ids = rows.map(({ episodeId }) => episodeId);
  const reviewsOf = Map.groupBy(await listReviews(db, ids), ({ episodeId }) => episodeId);
  return rows.map((row) => ({
    ...row,
    verdict: row.verdict as Status,
    lot: drawLot("sample", row.episodeId) / LOTS,
    place: drawLot("order", row.episodeId),
    ...blindLabels(reviewsOf.get(row.episodeId) ?? []),
  }));
}

/**
 * A hash of the episode's id, so it is the same for every reviewer and on every day.
 * Stored reviews rely on it: a change here would put them outside the sample.
 */
export function drawLot(draw: "sample" | "order", episodeId: string): number {
  return Number.parseInt(sha256(`${draw}:${episodeId}`).slice(0, 7), 16);
}

/** What a judge's key stands for, as told by its verdict on one episode. */
export async function findProvenance(
  db: Database,
  judgeKey: string,
  episodeId: string | undefined,
): Promise<Provenance | undefined> {
  const [verdict] = await findRecords(db, "verdicts", { judge_key: judgeKey, episode_id: episodeId });
  return verdict?.provenance ?? undefined;
}
