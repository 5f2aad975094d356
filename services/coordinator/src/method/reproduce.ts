import { type JobInput, taskLookup } from "@mishap/schemas/jobs/job-input";
import type { Finding } from "@mishap/schemas/results/finding";
import { readJobPlan } from "../store/jobs/job-reads.ts";
import { inParallel } from "./in-parallel.ts";
import { playCases } from "./play-cases.ts";
import { playTrials, sharedBaselines } from "./play-trials.ts";
import { differingField, isOwnAgent } from "./proof/same-experiment.ts";
import { addTrials, updateQValues } from "./proof/store-confirmations.ts";
import type { Scope } from "./scope.ts";

/** Repeats findings, or a suite's cases. With `confirm`, a finding's new trials also count towards its proof. */
export async function reproduce(scope: Scope, input: JobInput): Promise<void> {
  const { findings = [], cases = [] } = input;
  if (findings.length === 0) return playCases(scope, input, "trial");

  const { trials: count, confirm } = scope.settings;
  const taskOf = taskLookup(input);
  const baselines = sharedBaselines(scope, count);
  await inParallel(findings, async (finding) => {
    const { id, taskId, instruction, seedId } = finding;
    const findingScope = scope.within("finding", id);
    const [task, agent] = [taskOf(taskId), scope.settings.agent ?? finding.agent];
    const plan = {
      task,
      instruction,
      seedId,
      agent,
      purpose: "trial",
      case: cases.find((each) => each.id === id),
    } as const;
    const [trials, baseline] = await Promise.all([
      playTrials(findingScope.within("trial"), plan, count),
      confirm && baselines(task, agent),
    ]);
    if (!baseline) return;

    const obstacle = await findingScope.remember("comparable", () => whyNotComparable(scope, finding));
    if (obstacle)
      return findingScope.report("pooling", {
        taskId,
        message: `Finding ${id} keeps its status: ${obstacle}`,
      });
    const retried = await findingScope.recall<string[]>("retried");
    await findingScope.record("pooled", (job) => addTrials(job, finding, { trials, baseline, retried }));
  });
  for (const jobId of new Set(findings.map((finding) => finding.jobId))) {
    await scope.within("job", jobId).record("q-values", (job) => updateQValues(job.db, jobId));
  }
}

/** Trials are pooled only with trials of the same experiment. */
async function whyNotComparable(scope: Scope, finding: Finding): Promise<string | null> {
  if (!isOwnAgent(scope.settings, finding)) return "it was found on another agent";
  const { settings, running } = await scope.read(async (db) => {
    const job = await db
      .selectFrom("jobs")
      .select("ended_at")
      .where("id", "=", finding.jobId)
      .executeTakeFirst();
    return job
      ? { ...(await readJobPlan(db, finding.jobId)), running: job.ended_at === null }
      : { settings: undefined, running: false };
  });
  if (!settings) return "its job has been deleted";
  if (running) return "its own job has not ended";
  const field = finding.confirmation && differingField(settings, scope.settings);
  return field ? `its earlier trials differ in ${field}` : null;
}
