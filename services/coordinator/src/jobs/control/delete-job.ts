import { hasEnded } from "@mishap/schemas/jobs/job";
import { sql } from "kysely";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { Conflict } from "../refusals.ts";

/** Deletes all that a job has stored. Its blobs are left to `collectBlobs`, since others may use them. */
export async function deleteJob(job: LockedJob): Promise<void> {
  if (!hasEnded(job.status)) throw new Conflict(`Job ${job.id} is ${job.status}; cancel it first`);
  const open = await job.db
    .selectFrom("jobs")
    .select(["id", "input"])
    .where("ended_at", "is", null)
    .execute();
  const reader = open.find(({ input }) =>
    [...(input.episodes ?? []), ...(input.findings ?? [])].some(({ jobId }) => jobId === job.id),
  );
  if (reader) throw new Conflict(`Job ${reader.id} is working on the results of job ${job.id}`);

  await sql`insert into loose_blobs (hash) select hash from job_blobs where job_id = ${job.id} on conflict do nothing`.execute(
    job.db,
  );
  await job.db.deleteFrom("jobs").where("id", "=", job.id).execute();
}
