import { describeCauses } from "@mishap/results/figures/group-causes";
import { hasEnded } from "@mishap/schemas/jobs/job";
import { findReader, readJobPlan, readJobRow } from "../../store/jobs/job-reads.ts";
import { requeueJob, setJobStatus } from "../../store/jobs/job-status.ts";
import { removeJob, saveSettings } from "../../store/jobs/job-writes.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { checkPrices } from "../accept/plan-job.ts";
import { Conflict, refuse } from "../refusals.ts";
import { unjudgedCauses } from "../results/read-job.ts";
import { reopen, wasReopened } from "../retry/reopen.ts";

// Repeating any of these changes nothing, so a client may safely retry.

export async function cancelJob(job: LockedJob): Promise<void> {
  if (job.status === "cancelled") return;
  requireOpen(job);
  await setJobStatus(job, "cancelled");
}

/** Calls in flight run to their end; nothing new starts. */
export async function pauseJob(job: LockedJob): Promise<void> {
  requireOpen(job);
  if (job.status !== "paused") await setJobStatus(job, "paused", "Paused on request");
}

export async function resumeJob(job: LockedJob, budgetUsd?: number): Promise<void> {
  requireOpen(job);
  if (budgetUsd !== undefined) await setBudget(job, budgetUsd);
  if (job.status === "paused") await setJobStatus(job, "running");
}

/** Queues a job that has ended, to try again what it left unjudged. */
export async function retryJob(job: LockedJob, budgetUsd?: number): Promise<void> {
  const { id, status } = job;
  if (status === "paused") throw new Conflict(`Job ${id} is paused. Resume it, and retry once it has ended`);
  if (status === "cancelled") throw new Conflict(`Job ${id} was cancelled, so it cannot go on`);
  if ((await readJobRow(job.db, id)).imported)
    throw new Conflict(
      `Job ${id} was imported, so it cannot go on. A job of kind judge can judge its episodes`,
    );
  if (budgetUsd !== undefined) await setBudget(job, budgetUsd);

  if (!hasEnded(status)) {
    if (await wasReopened(job)) return;
    throw new Conflict(`Job ${id} is still ${status}. Retry once it has ended`);
  }
  if (!(await reopen(job))) throw new Conflict(await whyNothingToRetry(job));
  await requeueJob(job);
}

/** Deletes all that a job has stored. Its blobs are left to `collectBlobs`, since others may use them. */
export async function deleteJob(job: LockedJob): Promise<void> {
  if (!hasEnded(job.status)) throw new Conflict(`Job ${job.id} is ${job.status}; cancel it first`);
  const reader = await findReader(job.db, job.id);
  if (reader) throw new Conflict(`Job ${reader} is working on the results of job ${job.id}`);
  await removeJob(job);
}

async function whyNothingToRetry({ db, id }: LockedJob): Promise<string> {
  const causes = await unjudgedCauses(db, id);
  if (causes.length === 0) return `Job ${id} has nothing unjudged to try again`;
  return (
    `Nothing that job ${id} left unjudged can be tried again: rules would answer as before, a judge that ` +
    `cannot tell has left it to \`mishap review\`, a judge job plays no episode, and no job replays one that its agent's own conduct may have ended or left unsettled. ${describeCauses(causes)}`
  );
}

async function setBudget(job: LockedJob, budgetUsd: number): Promise<void> {
  if (budgetUsd < job.spentUsd) refuse("budgetUsd", `the job has already spent $${job.spentUsd.toFixed(2)}`);
  checkPrices(await readJobPlan(job.db, job.id));
  await saveSettings(job, { ...job.settings, budgetUsd });
}

function requireOpen(job: LockedJob): void {
  if (hasEnded(job.status))
    throw new Conflict(`Job ${job.id} has already ended: its status is ${job.status}`);
}
