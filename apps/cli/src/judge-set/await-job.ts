import type { Job } from "@mishap/schemas/jobs/job";
import type { CoordinatorClient } from "../client/coordinator-client.ts";
import { showProgress } from "../client/show-progress.ts";
import { note } from "../output.ts";

/** Shows a job's progress. Throws unless it succeeds. */
export async function awaitJob(client: CoordinatorClient, job: Job, signal: AbortSignal): Promise<void> {
  note(`Job ${job.id}: ${job.settings.name}`);
  await showProgress(client, job.id, signal);
  const { status, reason } = await client.job(job.id);
  if (status !== "succeeded") {
    throw new Error(`Job ${job.id} did not finish: it is ${status}${reason ? ` (${reason})` : ""}`);
  }
}
