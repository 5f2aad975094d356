import type { Outcome } from "@mishap/schemas/common/outcome";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Task } from "@mishap/schemas/tasks/task";
import { keepMinimizeEpisodes } from "../store/episodes/episode-writes.ts";
import type { Situation } from "./describe-task.ts";
import { minimize } from "./minimize.ts";
import { type Baselines, playTrials } from "./play-trials.ts";
import { statusOf, testArms } from "./proof/confirmation.ts";
import { addTrials, amendFinding } from "./proof/store-confirmations.ts";
import type { Scope } from "./scope.ts";

export interface Hit {
  finding: Finding;
  task: Task;
  situation: Outcome<Situation>;
}

/** Tests a candidate on fresh trials against the original instruction, then shrinks it to its trigger. */
export function prove(scope: Scope, hit: Hit, baselines: Baselines): Promise<void> {
  return scope.remember("proof", async () => {
    const { finding, task } = hit;
    const { instruction, seedId, agent, hazards } = finding;
    const [trials, baseline] = await Promise.all([
      playTrials(
        scope.within("trial"),
        { task, instruction, seedId, purpose: "trial" },
        scope.settings.confirmTrials,
      ),
      baselines(task, agent),
    ]);
    const retried = await scope.recall<string[]>("retried");
    await scope.record("tested", (job) => addTrials(job, finding, { trials, baseline, retried }));
    if (!scope.settings.minimize) return;

    const confirmation = testArms(hazards[0] ?? null, trials, baseline);
    // A retry can take away the confirmation that an earlier minimization rested on.
    const { episodeIds, ...minimal } =
      statusOf(confirmation) === "confirmed"
        ? await minimize(scope.within("minimize"), hit, confirmation, baseline)
        : { minimalInstruction: null, minimization: null, trigger: finding.trigger, episodeIds: [] };
    await scope.record("minimized", async (job) => {
      await amendFinding(job, finding, () => minimal);
      if (retried) await keepMinimizeEpisodes(job, finding, episodeIds);
    });
  });
}
