import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { describeJob } from "@mishap/results/wording/jobs/describe-job";
import { printable } from "@mishap/results/wording/printable";
import { errorMessage } from "@mishap/runtime/error-message";
import { shutdownSignal } from "@mishap/runtime/shutdown-signal";
import { hasEnded, type Job } from "@mishap/schemas/jobs/job";
import { note, type OutputOptions } from "./output.ts";
import { printJob } from "./print-job.ts";
import { ProgressView } from "./render/progress-view.ts";
import type { Connection } from "./stack/with-coordinator.ts";

/** Shows progress until a job ends or pauses, then prints it. Throws unless it has succeeded. */
export async function followJob(connection: Connection, job: Job, options: OutputOptions): Promise<void> {
  const { client } = connection;
  const signal = shutdownSignal();
  note(`Job ${job.id}: ${printable(describeJob(job))}`);
  const last = await showProgress(client, job.id, signal).catch(async (error: unknown) => {
    if (signal.aborted) await leaveJob(connection, job.id);
    throw error;
  });
  await printJob(client, last, options);
  if (last.status !== "succeeded") throw new Error(whyUnfinished(last));
}

async function leaveJob({ client, lasting }: Connection, id: string): Promise<void> {
  if (lasting) {
    note(
      `Job ${id} goes on. Watch it with \`mishap show ${id} --follow\`, or end it with \`mishap cancel ${id}\`.`,
    );
  } else if (!hasEnded((await client.job(id)).status)) {
    // Otherwise the next command's stack would take the job up unasked.
    await client.pause(id);
    note(`Job ${id} is paused, and its finished work is kept. Go on with \`mishap resume ${id}\`.`);
  }
}

function whyUnfinished({ id, status, reason, worthRetrying }: Job): string {
  const state = `Job ${id} ${status === "failed" ? "failed" : `is ${status}`}${reason ? `: ${reason}` : ""}`;
  if (status === "paused") return `${state}\nGo on with \`mishap resume ${id}\`.`;
  return worthRetrying ? `${state}\nOnce the cause is mended, go on with \`mishap retry ${id}\`.` : state;
}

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
