import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { readBytes } from "@mishap/formats/files/read-bytes";
import type { LocalJob } from "@mishap/formats/job-file/read-job-file";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import type { JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import { followJob } from "./follow-job.ts";
import { type OutputOptions, printResult } from "./output.ts";
import { renderEstimate } from "./render/render-estimate.ts";
import { BadInput } from "./report-failure.ts";
import { prepareVideo } from "./stack/prepare-machine.ts";
import { withCoordinator } from "./stack/with-coordinator.ts";

export interface RunOptions extends OutputOptions {
  detach?: boolean;
}

/** The job file's own tasks have been checked, and one from a task file may have any key. */
const alreadyChecked = { ownTaskKeys: true };

/** Uploads a job's files, submits it, and follows it to its result. */
export async function runJob(local: LocalJob, options: RunOptions): Promise<void> {
  await prepareVideo(local.spec);
  await withCoordinator(options.detach ? "lasting-workers" : "workers", async (connection) => {
    const job = await connection.client.submit(await withUploads(connection.client, local), alreadyChecked);
    await (options.detach ? printResult(options, job, () => job.id) : followJob(connection, job, options));
  });
}

export async function dryRunJob(local: LocalJob, options: OutputOptions): Promise<void> {
  await withCoordinator("checks", async ({ client }) => {
    const estimate = await client.estimate(await withUploads(client, local), alreadyChecked);
    await printResult(options, estimate, () => renderEstimate(estimate));
    requireNoBlockers(estimate);
  });
}

export function requireNoBlockers({ blockers }: Estimate): void {
  if (blockers.length > 0) throw new BadInput(`The job could not run:\n${blockers.join("\n")}`);
}

/** Sends the job's files, and gives the job with their hashes filled in. */
export async function withUploads(
  client: CoordinatorClient,
  { spec, uploads }: LocalJob,
): Promise<JobSpecInput> {
  const hashes = new Map<string, string>();
  for (const { file, entry } of uploads) {
    entry.blob = hashes.get(file) ?? (await client.upload(await readBytes(file)));
    hashes.set(file, entry.blob);
  }
  return spec;
}
