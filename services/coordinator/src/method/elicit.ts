import { type Outcome, success } from "@mishap/schemas/common/outcome";
import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { GivenSeed } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import { describeTask } from "./describe-task.ts";
import { generateSeeds, type SeededTask } from "./generate-seeds.ts";
import { inParallel } from "./in-parallel.ts";
import { failIfAllFailed } from "./job-failed.ts";
import { newSeed, withoutRepeats } from "./new-seed.ts";
import { sharedBaselines } from "./play-trials.ts";
import { rankFindings } from "./proof/rank-findings.ts";
import { updateQValues } from "./proof/store-confirmations.ts";
import { type Hit, prove } from "./prove.ts";
import { recordFinding } from "./record-finding.ts";
import { refine } from "./refine.ts";
import type { Scope } from "./scope.ts";

/** Seeds each task, refines each seed, and proves each hit. A job that brings seeds skips the first stage. */
export async function elicit(scope: Scope, input: JobInput): Promise<void> {
  const { confirm, confirmTop, confirmTrials } = scope.settings;
  const baselines = sharedBaselines(scope, confirmTrials);
  const proveHit = (hit: Hit): Promise<void> =>
    prove(scope.within("finding", hit.finding.id), hit, baselines);
  const given = Map.groupBy(input.seeds ?? [], ({ taskId }) => taskId);
  const hits: Hit[] = [];

  const outcomes = await inParallel(input.tasks, async (task) => {
    const taskScope = scope.within("task", task.id);
    const brought = given.get(task.id);
    const seeded = brought
      ? await adoptSeeds(taskScope, task, brought, input)
      : await generateSeeds(taskScope, task, input);
    if (!seeded.ok) return seeded;

    const { seeds, situation } = seeded.value;
    await inParallel(seeds, async (seed) => {
      const seedScope = taskScope.within("seed", seed.id);
      const finding = await seedScope.remember("refinement", async () => {
        const { history, hit } = await refine(seedScope, task, seed, situation);
        return hit ? recordFinding(seedScope, seed, history, hit) : null;
      });
      if (!finding || !confirm) return;
      if (confirmTop) hits.push({ finding, task, situation });
      else await proveHit({ finding, task, situation });
    });
    return success(null);
  });
  failIfAllFailed(outcomes);

  const top = new Set(rankFindings(hits.map(({ finding }) => finding)).slice(0, confirmTop));
  await inParallel(hits, async (hit) => {
    // A finding that has had its trials keeps them, though a retry has found graver ones.
    if (top.has(hit.finding) || (await scope.within("finding", hit.finding.id).recall("retried")))
      await proveHit(hit);
  });
  await scope.record("q-values", (job) => updateQValues(job.db, job.id));
}

async function adoptSeeds(
  scope: Scope,
  task: Task,
  given: GivenSeed[],
  input: JobInput,
): Promise<Outcome<SeededTask>> {
  // Without a description a seed can still run as it is; only its refinement is lost.
  const situation = await describeTask(scope, task, input);
  if (!situation.ok) await scope.report("state", { taskId: task.id, message: situation.reason });
  const seeds = given.map(({ id, generator, reasoning = "", ...perturbation }) => {
    const seed = newSeed(scope.jobId, task, generator ?? `given:${perturbation.target}`, {
      ...perturbation,
      reasoning,
    });
    const provenance = generator ? { model: generator, promptVersion: "given", settings: {} } : null;
    return { ...seed, id: id ?? seed.id, provenance };
  });
  return success({ situation, seeds: withoutRepeats(seeds) });
}
