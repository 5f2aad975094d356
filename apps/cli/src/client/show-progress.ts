import { errorMessage } from "@mishap/runtime/error-message";
import { hasEnded } from "@mishap/schemas/jobs/job";
import { printable } from "../render/printable.ts";
import { ProgressView } from "../render/progress-view.ts";
import type { CoordinatorClient } from "./coordinator-client.ts";
import { jobEvents } from "./job-events.ts";

/** Resolves when the job ends or pauses. */
export async function showProgress(
  client: CoordinatorClient,
  jobId: string,
  signal: AbortSignal,
): Promise<void> {
  using view = new ProgressView(process.stderr);
  const onDisconnect = (error: unknown): void =>
    view.log(`Lost the coordinator (${printable(errorMessage(error))}); trying again until it is back`);
  for await (const event of jobEvents(client, jobId, { signal, onDisconnect })) {
    view.show(event);
    if (event.type !== "job") continue;
    if (hasEnded(event.status)) return;
    // The stream starts at the job's beginning, so this pause may be long over.
    if (event.status === "paused" && (await client.job(jobId)).status === "paused") return;
  }
}
