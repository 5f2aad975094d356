import { hasEnded, type JobStatus } from "@mishap/schemas/jobs/job";
import { now } from "../database/fragments.ts";
import type { Database } from "../database/tables.ts";
import { closeOpenEpisodes } from "../episodes/episode-writes.ts";
import { JobNotFound, type LockedJob, withJob } from "../transactions/with-job.ts";

export async function setJobStatus(
  job: LockedJob,
  status: JobStatus,
  reason: string | null = null,
): Promise<void> {
  if (hasEnded(status)) {
    await closeOpenEpisodes(
      job,
      `The job ${status === "cancelled" ? "was cancelled" : "ended"} before a verdict`,
    );
    // A worker that holds one of these is told to cancel at its next heartbeat.
    await job.db.deleteFrom("calls").where("job_id", "=", job.id).where("status", "!=", "done").execute();
  }
  await job.db
    .updateTable("jobs")
    .set({ status, reason: JSON.stringify(reason), ended_at: hasEnded(status) ? now : null })
    .where("id", "=", job.id)
    .execute();
  job.status = status;
  job.events.push({ type: "job", status, reason });
}

/** Queues a job that has ended. */
export async function requeueJob(job: LockedJob): Promise<void> {
  // Clients follow the events until one says that the job has ended, so the earlier end must go.
  await job.db
    .deleteFrom("events")
    .where("job_id", "=", job.id)
    .where("id", "=", (eb) => eb.selectFrom("jobs").select("last_event").where("id", "=", job.id))
    .execute();
  // Fences out the run that ended the job, should it not have let go yet.
  await job.db.updateTable("jobs").set({ holder: null, held_until: null }).where("id", "=", job.id).execute();
  await setJobStatus(job, "queued");
}

/** A job that is paused keeps its first reason, and one that has ended or is gone stays so. */
export async function pauseRunningJob(db: Database, id: string, reason: string): Promise<void> {
  await withJob(db, id, async (job) => {
    if (job.status === "running") await setJobStatus(job, "paused", reason);
  }).catch((error) => {
    if (!(error instanceof JobNotFound)) throw error;
  });
}
