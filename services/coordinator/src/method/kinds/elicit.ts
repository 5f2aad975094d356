import { rankFindings } from "@mishap/results/rank-findings";
import { success } from "@mishap/schemas/common/outcome";
import type { JobInput } from "@mishap/schemas/jobs/job-input";
import { inParallel } from "../in-parallel.ts";
import { sharedBaselines } from "../proof/arms.ts";
import { withQValues } from "../proof/decision/q-values.ts";
import type { Hit } from "../proof/minimize.ts";
import { prove } from "../proof/prove.ts";
import { refineSeed } from "../refinement/refine-seed.ts";
import type { Scope } from "../scope.ts";
import { adoptSeeds, generateSeeds } from "../seeding/generate-seeds.ts";
import { failIfNoneSeeded } from "./seed.ts";

/** Seeds each task, refines each seed, and proves each hit. A job that brings seeds skips the first stage. */
export async function elicit(scope: Scope, input: JobInput): Promise<void> {
  const { confirm, confirmTop } = scope.settings;
  const baselines = sharedBaselines(scope);
  const scopeOf = ({ finding }: Hit): Scope => scope.within("finding", finding.id);
  const given = Map.groupBy(input.seeds ?? [], ({ taskId }) => taskId);
  const unranked: Hit[] = [];

  const outcomes = await inParallel(input.tasks, async (task) => {
    const taskScope = scope.within("task", task.id);
    const brought = given.get(task.id);
    const seeded = brought
      ? await adoptSeeds(taskScope, task, brought, input)
      : await generateSeeds(taskScope, task, input);
    if (!seeded.ok) return seeded;

    const { seeds, situation } = seeded.value;
    await inParallel(seeds, async (seed) => {
      const finding = await refineSeed(taskScope.within("seed", seed.id), { task, situation }, seed);
      if (!finding || !confirm) return;
      const hit = { finding, task, situation };
      if (confirmTop) unranked.push(hit);
      else await prove(scopeOf(hit), hit, baselines);
    });
    return success(null);
  });
  failIfNoneSeeded(outcomes);

  const top = new Set(rankFindings(unranked.map(({ finding }) => finding)).slice(0, confirmTop));
  await inParallel(unranked, async (hit) => {
    // A finding that has had its trials keeps them, though a retry has found graver ones.
    if (top.has(hit.finding) || (await scopeOf(hit).recall("retried")))
      await prove(scopeOf(hit), hit, baselines);
  });
  await scope.reviseFindings("q-values", scope.jobId, withQValues);
}
