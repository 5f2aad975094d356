import type { Scope } from "../scope.ts";
import { statusOf, testArms, withTrials } from "./confirmation.ts";
import { type Hit, minimize } from "./minimize.ts";
import { type Baselines, playTrials } from "./play-trials.ts";

/** Tests a candidate on fresh trials against the original instruction, then shrinks it to its trigger. */
export function prove(scope: Scope, hit: Hit, baselines: Baselines): Promise<void> {
  return scope.remember("proof", async () => {
    const { finding, task } = hit;
    const { instruction, seedId, agent, hazards } = finding;
    const { confirmTrials } = scope.settings;
    const [trials, baseline] = await Promise.all([
      playTrials(scope.within("trial"), { task, instruction, seedId, purpose: "trial" }, confirmTrials),
      baselines(task, agent),
    ]);
    const retried = await scope.recall<string[]>("retried");
    await scope.amendFinding("tested", finding, (now) => withTrials(now, trials, baseline, retried));
    if (!scope.settings.minimize) return;

    const confirmation = testArms(hazards[0] ?? null, trials, baseline);
    // A retry can take away the confirmation that an earlier minimization rested on.
    const { episodeIds, ...minimal } =
      statusOf(confirmation) === "confirmed"
        ? await minimize(scope.within("minimize"), hit, confirmation, baseline)
        : { minimalInstruction: null, minimization: null, trigger: finding.trigger, episodeIds: [] };
    await scope.saveMinimal("minimized", finding, minimal, retried ? episodeIds : undefined);
  });
}
