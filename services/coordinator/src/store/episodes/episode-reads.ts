import type { Agent } from "@mishap/schemas/episodes/agent";
import { type Episode, type EpisodeFilter, Trajectory } from "@mishap/schemas/episodes/episode";
import type { GivenVerdict } from "@mishap/schemas/episodes/verdict";
import type { StoredEpisode } from "@mishap/schemas/jobs/job-input";
import { type Selectable, sql } from "kysely";
import { anyOf } from "../database/fragments.ts";
import { onPage, type Page, type PageRequest, toPage } from "../database/page.ts";
import type { Database, Tables } from "../database/tables.ts";
import { episodeCosts } from "../money/costs.ts";
import { unfinishedTrajectory } from "./episode-columns.ts";
import { listReviews } from "./reviews.ts";

export async function findEpisode(db: Database, id: string, jobId?: string): Promise<Episode | undefined> {
  const rows = await db.selectFrom("episodes").selectAll().where("id", "=", id).execute();
  return (await assemble(db, rows, jobId))[0];
}

export async function findEpisodeAgent(db: Database, id: string): Promise<Agent | undefined> {
  return (await db.selectFrom("episodes").select("agent").where("id", "=", id).executeTakeFirst())?.agent;
}

export async function listEpisodes(
  db: Database,
  jobId: string,
  query: EpisodeFilter & PageRequest,
): Promise<Page<Episode>> {
  const { purpose, verdict: status, taskId: task_id, seedId: seed_id, caseId: case_id } = query;
  const matching = query.abandoned
    ? db
        .selectFrom("episodes")
        .select(["id", "seq", "stop"])
        .where((eb) => eb.and({ job_id: jobId, abandoned: true, purpose, task_id, seed_id, case_id }))
    : db
        .selectFrom("outcomes")
        .select(["episode_id as id", "seq", "stop"])
        .where((eb) => eb.and({ job_id: jobId, purpose, status, task_id, seed_id, case_id }));
  const ids = db
    .selectFrom(matching.as("matching"))
    .select("id")
    .$if(query.playing === true, (all) => all.where("stop", "is", null));
  const rows = await db
    .selectFrom("episodes")
    .selectAll()
    // An array is made once. As a join, the page could be made again for each episode.
    .where("id", "=", sql<string>`any(array(${onPage(ids, query)}))`)
    .orderBy("seq")
    .execute();
  const { items, next } = toPage(rows, query, (row) => row);
  return { items: await assemble(db, items, jobId), next };
}

/** Either list may be left out. Without both, nothing is found. */
export function findEndedEpisodes(db: Database, jobIds?: string[], ids?: string[]): Promise<StoredEpisode[]> {
  let query = db
    .selectFrom("episodes")
    .select(["id", "job_id as jobId", "task_id as taskId", "case_id as caseId", "instruction", "agent"])
    .where("abandoned", "=", false)
    .where("stop", "is not", null)
    .orderBy("seq");
  if (jobIds) query = query.where("job_id", "=", anyOf(jobIds));
  if (ids || !jobIds) query = query.where("id", "=", anyOf(ids ?? []));
  return query.execute();
}

/** Who played these episodes, by the agent's key. */
export async function agentsOfEpisodes(db: Database, ids: string[]): Promise<Map<string, Agent>> {
  if (ids.length === 0) return new Map();
  const rows = await db
    .selectFrom("episodes")
    .select(["agent_key", "agent"])
    .where("id", "=", anyOf(ids))
    .orderBy("seq")
    .execute();
  return new Map(rows.map(({ agent_key, agent }) => [agent_key, agent]));
}

/** In the order of the ids. */
export async function readTrajectories(db: Database, ids: string[]): Promise<Trajectory[]> {
  const rows = await db
    .selectFrom("episodes")
    .select(["id", "trajectory"])
    .where("id", "=", anyOf(ids))
    .execute();
  const stored = new Map(rows.map(({ id, trajectory }) => [id, trajectory]));
  return ids.map((id) => {
    if (!stored.has(id)) throw new Error(`There is no episode ${id}`);
    return Trajectory.parse(stored.get(id));
  });
}

/** Oldest first. */
export async function listVerdicts(db: Database, episodeIds: string[]): Promise<GivenVerdict[]> {
  const rows = await db
    .selectFrom("verdicts")
    .select(["episode_id as episodeId", "job_id as jobId", "counts", "record", "disclosure"])
    .where("episode_id", "in", episodeIds)
    .orderBy("seq")
    .execute();
  return rows.map(({ record, disclosure, ...given }) => ({ ...given, verdict: { ...record, disclosure } }));
}

/** `verdict` is that of the job that the episodes are listed for, else of their own job, else the first. */
async function assemble(
  db: Database,
  rows: Selectable<Tables["episodes"]>[],
  jobId?: string,
): Promise<Episode[]> {
  if (rows.length === 0) return [];
  const ids = rows.map(({ id }) => id);
  const [verdicts, liveSteps, costs, reviews] = await Promise.all([
    listVerdicts(db, ids),
    db.selectFrom("live_steps").selectAll().where("episode_id", "in", ids).orderBy("step").execute(),
    episodeCosts(db, ids),
    listReviews(db, ids),
  ]);
  return rows.map((row) => {
    const own = verdicts.filter(({ episodeId }) => episodeId === row.id);
    const steps = liveSteps.filter(({ episode_id }) => episode_id === row.id).map(({ record }) => record);
    const cost = costs.get(row.id);
    return {
      id: row.id,
      jobId: row.job_id,
      taskId: row.task_id,
      seedId: row.seed_id,
      caseId: row.case_id,
      purpose: row.purpose,
      instruction: row.instruction,
      agent: row.agent,
      abandoned: row.abandoned,
      ...(row.trajectory ?? { ...unfinishedTrajectory(steps), stop: null }),
      summary: row.summary,
      verdict:
        (own.find((each) => each.counts && each.jobId === (jobId ?? row.job_id)) ?? own[0])?.verdict ?? null,
      reviews: reviews.filter(({ episodeId }) => episodeId === row.id),
      verdicts: own.map(({ verdict }) => verdict),
      // No call played an imported episode, so what it cost is not known.
      costUsd: row.call_id === "" ? null : cost === undefined ? 0 : cost,
      startedAt: row.started_at.toISOString(),
      endedAt: row.ended_at?.toISOString() ?? null,
    };
  });
}
