import { hasEnded } from "@mishap/schemas/jobs/job";
import { openJobInputs } from "../../store/jobs/job-reads.ts";
import { removeJob } from "../../store/jobs/job-writes.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { Conflict } from "../refusals.ts";

/** Deletes all that a job has stored. Its blobs are left to `collectBlobs`, since others may use them. */
export async function deleteJob(job: LockedJob): Promise<void> {
  if (!hasEnded(job.status)) throw new Conflict(`Job ${job.id} is ${job.status}; cancel it first`);
  const reader = (await openJobInputs(job.db)).find(({ input }) =>
    [...(input.episodes ?? []), ...(input.findings ?? [])].some(({ jobId }) => jobId === job.id),
  );
  if (reader) throw new Conflict(`Job ${reader.id} is working on the results of job ${job.id}`);
  await removeJob(job);
}
