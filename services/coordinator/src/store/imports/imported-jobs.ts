import { contentHash } from "@mishap/runtime/content-hash";
import { Trajectory } from "@mishap/schemas/episodes/episode";
import { unjudged } from "@mishap/schemas/episodes/verdict";
import type { ImportedJob } from "@mishap/schemas/jobs/import-bundle";
import { noteBlobs } from "../blobs/job-blobs.ts";
import { inBatches } from "../database/batcher.ts";
import { now } from "../database/fragments.ts";
import type { Database } from "../database/tables.ts";
import { taskHash, trajectoryBlobs, trajectoryColumns, verdictColumns } from "../episodes/episode-columns.ts";
import { insertJob } from "../jobs/job-writes.ts";
import { findingColumns } from "../results/findings.ts";
import { seedColumns } from "../results/seeds.ts";
import { storeEvents } from "../transactions/events.ts";

/** Stores it as a job that has succeeded, unless one has its id already. Call it in a transaction. */
export async function addImportedJob(
  db: Database,
  { settings, tasks, cases, seeds, findings, episodes }: ImportedJob,
  jobId: string,
  hash: string,
): Promise<void> {
  const task_count = new Set([...episodes, ...seeds].map(({ taskId }) => taskId)).size;
  const ended = { status: "succeeded", imported: true, ended_at: now } as const;
  const plan = { settings, input: { tasks, cases } };
  if (!(await insertJob(db, plan, { id: jobId, request_hash: hash, task_count, ...ended }))) return;

  const job = { db, id: jobId };
  const hashes = new Map(tasks.map((task) => [task.id, taskHash(task)]));
  for (const episode of episodes) await addEpisode(job, episode, hashes.get(episode.taskId));
  const seedRows = seeds.map((seed) => ({ job_id: jobId, ...seedColumns({ ...seed, jobId }) }));
  await inBatches(seedRows, (batch) => db.insertInto("seeds").values(batch).execute());
  const findingRows = findings.map((finding) => findingColumns({ ...finding, jobId }));
  await inBatches(findingRows, (batch) => db.insertInto("findings").values(batch).execute());
  await storeEvents({ ...job, events: [{ type: "job", status: "succeeded", reason: null }] });
}

async function addEpisode(
  job: { db: Database; id: string },
  episode: ImportedJob["episodes"][number],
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
