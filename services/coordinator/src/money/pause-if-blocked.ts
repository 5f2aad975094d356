import type { Grant } from "@mishap/schemas/subjects/coordinator";
import { endAttempts } from "../journal/end-attempts.ts";
import type { Call } from "../journal/open-calls.ts";
import type { LockedJob } from "../store/with-job.ts";

/** A refusal pauses the job here and now. Left to the worker's report, it could undo a `resume` made meanwhile. */
export async function pauseIfBlocked(job: LockedJob, call: Call, grant: Grant): Promise<void> {
  if (grant.status === "blocked") await endAttempts(job, [{ call, ending: grant }]);
}
