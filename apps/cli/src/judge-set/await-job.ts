import type { CoordinatorClient } from "@mishap/client";
import type { Job } from "@mishap/schemas/jobs/job";
import { note } from "../output.ts";
import { showProgress } from "../show-progress.ts";

/** Shows a job's progress. Throws unless it succeeds. */
export async function awaitJob(client: CoordinatorClient, job: Job, signal: AbortSignal): Promise<void> {
  note(`Job ${job.id}: ${job.settings.name}`);
  await showProgress(client, job.id, signal);
  const { status, reason } = await client.job(job.id);
  if (status !== "succeeded") {
    throw new Error(`Job ${job.id} did not finish: it is ${status}${reason ? ` (${reason})` : ""}`);
  }
}
