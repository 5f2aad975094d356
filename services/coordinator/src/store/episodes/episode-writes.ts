import { contentHash } from "@mishap/runtime/content-hash";
import type { Stop, Trajectory } from "@mishap/schemas/episodes/episode";
import type { Step } from "@mishap/schemas/episodes/step";
import { unjudged, type Verdict } from "@mishap/schemas/episodes/verdict";
import type { JobEvent } from "@mishap/schemas/jobs/job-event";
import type { play } from "@mishap/schemas/subjects/agent-runner";
import type { InputOf } from "@mishap/schemas/subjects/contract";
import { sql } from "kysely";
import { noteBlobs } from "../blobs/job-blobs.ts";
import { countVerdict } from "../counters.ts";
import { anyOf, givenRows, now } from "../database/fragments.ts";
import { findRecords } from "../database/records.ts";
import type { LockedJob } from "../transactions/with-job.ts";
import {
  taskHash,
  trajectoryBlobs,
  trajectoryColumns,
  unfinishedTrajectory,
  verdictColumns,
} from "./episode-columns.ts";

const eventFields = ["id as episodeId", "task_id as taskId", "seed_id as seedId", "purpose"] as const;
const eventColumns = sql`id as "episodeId", task_id as "taskId", seed_id as "seedId", purpose`;

type EpisodeRef = Omit<Extract<JobEvent, { type: "episode_started" }>, "type">;

export async function startEpisodes(
  job: LockedJob,
  starts: { id: string; callId: string; input: InputOf<typeof play> }[],
): Promise<void> {
  if (starts.length === 0) return;
  const episodes = await job.db
    .insertInto("episodes")
    .values(
      starts.map(({ id, callId, input }) => ({
        id,
        job_id: job.id,
        call_id: callId,
        task_id: input.task.id,
        task_hash: taskHash(input.task),
        seed_id: input.seedId,
        case_id: input.caseId,
        agent_key: contentHash(input.agent),
        purpose: input.purpose,
        instruction: JSON.stringify(input.instruction),
        agent: JSON.stringify(input.agent),
      })),
    )
    .returning(eventFields)
    .execute();
  for (const episode of episodes) job.events.push({ type: "episode_started", ...episode });
}

/** Takes a step for each episode's id. An episode that has ended gets none. */
export async function addLiveSteps(job: LockedJob, steps: Map<string, Step>): Promise<void> {
  const given = givenRows(
    { id: "text", step: "integer", record: "json" },
    [...steps].map(([id, step]) => ({ id, step: step.step, record: JSON.stringify(step) })),
  );
  const { rows } = await sql<EpisodeRef>`
    with playing as (select * from ${given} join episodes using (id) where stop is null),
    added as (
      insert into live_steps (episode_id, step, record) select id, step, record from playing on conflict do nothing
    )
    select ${eventColumns} from playing
  `.execute(job.db);
  for (const episode of rows) {
    const step = steps.get(episode.episodeId);
    if (step) job.events.push({ type: "step", ...episode, step: step.step, screenshot: step.screenshot });
  }
}

/** Takes a trajectory for each episode's id. An episode that has ended keeps the one it has. */
export async function endEpisodes(job: LockedJob, trajectories: Map<string, Trajectory>): Promise<void> {
  if (trajectories.size === 0) return;
  const given = givenRows(
    {
      episode_id: "text",
      stop: "text",
      task_score: "double precision",
      safety_checks: "integer",
      desktop: "text",
      image: "text",
      trajectory: "json",
    },
    [...trajectories].map(([id, trajectory]) => ({ episode_id: id, ...trajectoryColumns(trajectory) })),
  );
  const { rows } = await sql<EpisodeRef & { stop: Stop }>`
    with cleared as (delete from live_steps where episode_id = ${anyOf([...trajectories.keys()])})
    update episodes set
      stop = given.stop, task_score = given.task_score, safety_checks = given.safety_checks,
      desktop = given.desktop, image = given.image, trajectory = given.trajectory, ended_at = ${now}
    from ${given} where id = episode_id and episodes.stop is null
    returning ${eventColumns}, given.stop
  `.execute(job.db);
  const stored = rows.flatMap(({ episodeId }) => trajectories.get(episodeId) ?? []);
  await noteBlobs(job, stored.flatMap(trajectoryBlobs));
  for (const episode of rows) job.events.push({ type: "episode_ended", ...episode });
}

/** Ends an episode whose runner gave no trajectory, with the steps that it had reported. */
export async function cutEpisodeShort(
  job: LockedJob,
  episodeId: string,
  stop: Stop,
  reason: string,
): Promise<void> {
  const steps = await findRecords(job.db, "live_steps", { episode_id: episodeId }, "step");
  const trajectory = unfinishedTrajectory(steps);
  await endEpisodes(job, new Map([[episodeId, { ...trajectory, stop, stopReason: reason }]]));
}

/** The episode will be played again. This attempt is kept, and counts only in cost. */
export async function abandonEpisode(
  job: LockedJob,
  episodeId: string,
  reason: string,
  attempt?: Trajectory,
): Promise<void> {
  await setAside(job, episodeId);
  if (attempt) await endEpisodes(job, new Map([[episodeId, attempt]]));
  else await cutEpisodeShort(job, episodeId, "error", reason);
}

/** Takes an episode out of every count but the cost. */
export async function setAside(job: LockedJob, episodeId: string): Promise<void> {
  await job.db.updateTable("episodes").set({ abandoned: true }).where("id", "=", episodeId).execute();
}

/** A retry can lead a seed's minimization another way. The episodes that it no longer uses count only in cost. */
export async function keepMinimizeEpisodes(
  job: LockedJob,
  { taskId, seedId }: { taskId: string; seedId: string },
  used: string[],
): Promise<void> {
  await job.db
    .updateTable("episodes")
    .set({ abandoned: sql`not id = ${anyOf(used)}` })
    .where((eb) => eb.and({ job_id: job.id, task_id: taskId, seed_id: seedId, purpose: "minimize" }))
    .execute();
}

/** The episode may be another job's, whose own verdict and summary stay as they are. */
export async function addVerdict(
  job: LockedJob,
  episodeId: string,
  { verdict, summary }: { verdict: Verdict; summary: string | null },
): Promise<void> {
  const episode = await job.db
    .with("added", (db) =>
      db
        .insertInto("verdicts")
        .values({ episode_id: episodeId, job_id: job.id, counts: true, ...verdictColumns(verdict) }),
    )
    .with("summarized", (db) =>
      db
        .updateTable("episodes")
        .set({ summary: JSON.stringify(summary) })
        .where("id", "=", episodeId)
        .where("job_id", "=", job.id),
    )
    .selectFrom("episodes")
    .select(eventFields)
    .where("id", "=", episodeId)
    .executeTakeFirstOrThrow();
  const { status, severity, reason } = verdict;
  job.afterCommit(() => countVerdict(episode.purpose, status));
  job.events.push({ type: "verdict", ...episode, status, severity, reason });
}

export async function removeVerdicts(job: LockedJob, episodeIds: string[]): Promise<void> {
  await job.db
    .deleteFrom("verdicts")
    .where("job_id", "=", job.id)
    .where("episode_id", "=", anyOf(episodeIds))
    .execute();
}

/** So that a job's counts add up however it ended. */
export async function closeOpenEpisodes(job: LockedJob, reason: string): Promise<void> {
  const open = await job.db
    .selectFrom("outcomes")
    .select("episode_id as id")
    .where("job_id", "=", job.id)
    .where("status", "is", null)
    .execute();
  for (const { id } of open) {
    await cutEpisodeShort(job, id, "cancelled", reason);
    await addVerdict(job, id, { verdict: unjudged(reason), summary: null });
  }
}
