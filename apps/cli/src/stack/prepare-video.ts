import { videoPrograms } from "@mishap/bootstrap/programs";
import { sharePrograms } from "@mishap/bootstrap/shared-programs";
import { errorMessage } from "@mishap/runtime/error-message";
import { JobSpec, type JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import { remoteCoordinator } from "./remote-coordinator.ts";

/** Gets what a local stack needs to record a job, before any episode is paid for. */
export async function prepareVideo(spec: JobSpecInput): Promise<void> {
  if (remoteCoordinator(process.env) || !JobSpec.safeParse(spec).data?.video) return;
  await sharePrograms(videoPrograms).catch((error) => {
    throw new Error(`This job records video; add --no-video to run it without.\n${errorMessage(error)}`);
  });
}
