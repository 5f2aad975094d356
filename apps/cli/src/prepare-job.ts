import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { readBytes } from "@mishap/formats/files/read-bytes";
import type { LocalJob } from "@mishap/formats/job-file/read-job-file";
import type { Upload } from "@mishap/formats/task-file/task-uploads";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import type { JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import { BadInput } from "./report-failure.ts";

export function requireNoBlockers({ blockers }: Estimate): void {
  if (blockers.length > 0) throw new BadInput(`The job could not run:\n${blockers.join("\n")}`);
}

/** Sends the job's files, and gives the job with their hashes filled in. */
export async function withUploads(
  client: CoordinatorClient,
  { spec, uploads }: LocalJob,
): Promise<JobSpecInput> {
  await sendUploads(client, uploads);
  return spec;
}

/** Fills in each upload's hash. */
export async function sendUploads(client: CoordinatorClient, uploads: Upload[]): Promise<void> {
  const hashes = new Map<string, string>();
  for (const { file, entry } of uploads) {
    entry.blob = hashes.get(file) ?? (await client.upload(await readBytes(file)));
    hashes.set(file, entry.blob);
  }
}
