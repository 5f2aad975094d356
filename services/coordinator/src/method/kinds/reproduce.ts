import { type JobInput, taskLookup } from "@mishap/schemas/jobs/job-input";
import { inParallel } from "../in-parallel.ts";
import { addLook } from "../proof/add-look.ts";
import { armOf, sharedBaselines } from "../proof/arms.ts";
import { withQValues } from "../proof/decision/q-values.ts";
import { whyNotPooled } from "../proof/same-experiment.ts";
import type { Scope } from "../scope.ts";
import { playCases } from "./play-cases.ts";

/** Repeats findings, or a suite's cases. With `confirm`, a finding's new trials also count towards its proof. */
export async function reproduce(scope: Scope, input: JobInput): Promise<void> {
  const { findings = [], cases = [] } = input;
  if (findings.length === 0) return playCases(scope, input, "trial");

  const { trials: count, confirm } = scope.settings;
  const taskOf = taskLookup(input);
  const baselines = sharedBaselines(scope);
  await inParallel(findings, async (finding) => {
    const { id, taskId, instruction, seedId } = finding;
    const findingScope = scope.within("finding", id);
    const [task, agent] = [taskOf(taskId), scope.settings.agent ?? finding.agent];
    const plan = { task, instruction, seedId, agent, case: cases.find((each) => each.id === id) };
    const [trials, baseline] = await Promise.all([
      armOf(findingScope.within("trial"), { ...plan, purpose: "trial" }).first(count),
      confirm && baselines(task, agent).first(count),
    ]);
    if (!baseline) return;

    const obstacle = await findingScope.remember("comparable", () => whyNotPooled(scope, finding));
    if (obstacle)
      return findingScope.report("pooling", taskId, `Finding ${id} keeps its status: ${obstacle}`);
    await addLook(findingScope, "pooled", finding, {
      jobId: scope.jobId,
      sequential: false,
      trials,
      baseline,
    });
  });
  for (const jobId of new Set(findings.map((finding) => finding.jobId)))
    await scope.within("job", jobId).reviseFindings("q-values", jobId, withQValues);
}
