import { hasEnded, type JobStatus } from "@mishap/schemas/job";
import { now } from "../database/clock.ts";
import { closeOpenEpisodes } from "./episode-writes.ts";
import type { LockedJob } from "./with-job.ts";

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
