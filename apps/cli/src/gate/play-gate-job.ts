import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { counted } from "@mishap/results/wording/numbers";
import { shutdownSignal } from "@mishap/runtime/shutdown-signal";
import { hasEnded } from "@mishap/schemas/jobs/job";
import type { JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import { showProgress } from "../follow-job.ts";
import { note } from "../output.ts";
import { printable } from "../render/printable.ts";

/** Runs a job until it ends or pauses, and gives its id. A cancelled CI run must not go on spending. */
export async function playGateJob(client: CoordinatorClient, spec: JobSpecInput): Promise<string> {
  const signal = shutdownSignal();
  const { id } = await client.submit(spec, { ownTaskKeys: true });
  note(`Job ${id}: ${counted(spec.trials ?? 1, "trial")} of each case`);
  try {
    const { reason } = await showProgress(client, id, signal);
    if (reason) note(printable(reason));
    return id;
  } catch (error) {
    if (signal.aborted && !hasEnded((await client.job(id)).status)) {
      await client.pause(id);
      note(`Job ${id} is paused. Go on with \`mishap resume ${id}\`, then \`mishap gate --job ${id}\`.`);
    }
    throw error;
  }
}
