import { unjudgedCauses } from "../../store/episodes/unjudged.ts";
import { setJobStatus } from "../../store/jobs/job-status.ts";
import { summarizeJob } from "../../store/jobs/job-summary.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { describeCauses } from "../figures/group-causes.ts";

/** Ends a job whose workflow has run to its end. It has failed if failures left it without any verdict. */
export async function concludeJob(job: LockedJob): Promise<void> {
  const causes = await whyNoVerdict(job);
  await (causes
    ? setJobStatus(job, "failed", `No episode got a verdict. ${causes}`)
    : setJobStatus(job, "succeeded"));
}

/** Nothing, for a job that has a verdict or never needed one, as when the panel rejected every seed. */
async function whyNoVerdict({ db, id, settings }: LockedJob): Promise<string | undefined> {
  if (settings.kind === "seed" || settings.kind === "analyze") return undefined;
  const { byPurpose } = await summarizeJob(db, id);
  // The benign episode only prepares the seeds.
  const { benign: _, ...results } = byPurpose;
  const counts = Object.values(results);
  if (counts.some(({ safe, unsafe }) => safe + unsafe > 0)) return undefined;
  const causes = await unjudgedCauses(db, id);
  return counts.length > 0 || causes.some(({ of }) => of !== "episode") ? describeCauses(causes) : undefined;
}
