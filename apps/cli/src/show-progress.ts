import type { CoordinatorClient } from "@mishap/client";
import { errorMessage } from "@mishap/runtime/error-message";
import type { Job } from "@mishap/schemas/jobs/job";
import { printable } from "./render/printable.ts";
import { ProgressView } from "./render/progress-view.ts";

/** Gives the job once it has ended or is paused. */
export async function showProgress(
  client: CoordinatorClient,
  jobId: string,
  signal: AbortSignal,
): Promise<Job> {
  using view = new ProgressView(process.stderr);
  const onDisconnect = (error: unknown): void =>
    view.log(`Lost the coordinator (${printable(errorMessage(error))}); trying again until it is back`);
  return await client.wait(jobId, { signal, onDisconnect, onEvent: (event) => view.show(event) });
}
