import { fileURLToPath } from "node:url";
import type { BlobStore } from "@mishap/blobs/blob-store";
import { readBytes } from "@mishap/formats/files/read-bytes";
import { readJobFile } from "@mishap/formats/job-file/read-job-file";
import { JobSpec } from "@mishap/schemas/jobs/job-spec";

const file = fileURLToPath(new URL("../../../../../examples/jobs/demo.yaml", import.meta.url));

/** The job that `mishap demo` runs, with its tasks' files stored. */
export async function demoJob(blobs: BlobStore): Promise<JobSpec> {
  const { spec, uploads } = await readJobFile(file);
  for (const { file, entry } of uploads) entry.blob = await blobs.put(await readBytes(file));
  return JobSpec.parse(spec);
}
