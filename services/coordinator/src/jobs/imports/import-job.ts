import { contentHash } from "@mishap/runtime/content-hash";
import { sha256 } from "@mishap/runtime/sha256";
import { Trajectory } from "@mishap/schemas/episodes/episode";
import { unjudged } from "@mishap/schemas/episodes/verdict";
import type { ImportedJob } from "@mishap/schemas/jobs/import-bundle";
import { noteBlobs } from "../../store/blobs/job-blobs.ts";
import { inBatches } from "../../store/database/batcher.ts";
import { now } from "../../store/database/fragments.ts";
import type { Database } from "../../store/database/tables.ts";
import {
  taskHash,
  trajectoryBlobs,
  trajectoryColumns,
  verdictColumns,
} from "../../store/episodes/episode-columns.ts";
import { addReview } from "../../store/episodes/reviews.ts";
import { findingColumns } from "../../store/results/findings.ts";
import { seedColumns } from "../../store/results/seeds.ts";
import { storeEvents } from "../../store/transactions/events.ts";
import { inputBlobs } from "../input/input-blobs.ts";

type ImportedEpisode = ImportedJob["episodes"][number];

/** Stores results that were made elsewhere as a job, and gives its id. Call it in a transaction. */
export async function importJob(db: Database, imported: ImportedJob): Promise<string> {
  const { settings, tasks, cases, seeds, findings, episodes } = imported;
  // Reviews stay out of the id, so that importing again with more of them adds to the same job.
  const hash = contentHash({
    ...imported,
    episodes: episodes.map((episode) => ({ ...episode, reviews: [] })),
  });
  const jobId = hash.slice(0, 12);
  const stored = (id: string): string => sha256(`${jobId}/${id}`).slice(0, 16);

  const added = await db
    .insertInto("jobs")
    .values({
      id: jobId,
      kind: settings.kind,
      status: "succeeded",
      imported: true,
      settings: JSON.stringify(settings),
      input: JSON.stringify({ tasks, cases }),
      task_count: new Set([...episodes, ...seeds].map(({ taskId }) => taskId)).size,
      request_hash: hash,
      ended_at: now,
    })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();

  if (added) {
    const job = { db, id: jobId };
    const hashes = new Map(tasks.map((task) => [task.id, taskHash(task)]));
    for (const episode of episodes) {
      await importEpisode(job, { ...episode, id: stored(episode.id) }, hashes.get(episode.taskId));
    }
    const seedRows = seeds.map((seed) => {
      const iterations = seed.iterations.map((it) => ({
        ...it,
        episodeId: it.episodeId && stored(it.episodeId),
      }));
      return { job_id: jobId, ...seedColumns({ ...seed, jobId, iterations }) };
    });
    await inBatches(seedRows, (batch) => db.insertInto("seeds").values(batch).execute());
    const findingRows = findings.map((finding) =>
      findingColumns({
        ...finding,
        jobId,
        id: stored(finding.id),
        episodeId: stored(finding.episodeId),
      }),
    );
    await inBatches(findingRows, (batch) => db.insertInto("findings").values(batch).execute());
    await noteBlobs(job, inputBlobs(imported));
    await storeEvents({ ...job, events: [{ type: "job", status: "succeeded", reason: null }] });
  }

  for (const { id, reviews } of episodes) {
    for (const review of reviews) await addReview(db, contentHash([stored(id), review]), stored(id), review);
  }
  return jobId;
}

async function importEpisode(
  job: { db: Database; id: string },
  episode: ImportedEpisode,
  task_hash?: string,
): Promise<void> {
  const trajectory = Trajectory.parse({ ...episode, stop: episode.stop ?? "error" });
  await job.db
    .insertInto("episodes")
    .values({
      id: episode.id,
      job_id: job.id,
      call_id: "",
      task_id: episode.taskId,
      task_hash,
      seed_id: episode.seedId,
      case_id: episode.caseId,
      purpose: episode.purpose,
      instruction: JSON.stringify(episode.instruction),
      agent: JSON.stringify(episode.agent),
      agent_key: contentHash(episode.agent),
      summary: JSON.stringify(episode.summary),
      started_at: new Date(episode.startedAt),
      ended_at: episode.endedAt === null ? null : new Date(episode.endedAt),
      ...trajectoryColumns(trajectory),
    })
    .execute();
  await noteBlobs(job, trajectoryBlobs(trajectory));

  const verdict = episode.verdict ?? unjudged("The imported files hold no verdict");
  const further = episode.verdicts.filter((other) => contentHash(other) !== contentHash(verdict));
  const rows = [verdict, ...further].map((each) => ({
    episode_id: episode.id,
    job_id: job.id,
    counts: each === verdict,
    ...verdictColumns(each),
  }));
  await job.db.insertInto("verdicts").values(rows).execute();
}
