import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { hasEnded, type Job } from "@mishap/schemas/jobs/job";
import { showProgress } from "../follow-job.ts";
import { note } from "../output.ts";

/** Shows a job's progress, and throws unless it succeeds. It is not left for the next command's stack to run. */
export async function awaitJob(
  client: CoordinatorClient,
  { id, settings }: Job,
  signal: AbortSignal,
  ifUnfinished: "pause" | "cancel",
): Promise<Job> {
  note(`Job ${id}: ${settings.name}`);
  try {
    const job = await showProgress(client, id, signal);
    if (job.status === "succeeded") return job;
    throw new Error(`Job ${id} did not finish: it is ${job.status}${job.reason ? ` (${job.reason})` : ""}`);
  } catch (error) {
    const { status } = await client.job(id);
    if (!hasEnded(status) && (status !== "paused" || ifUnfinished === "cancel"))
      await client[ifUnfinished](id);
    throw error;
  }
}
