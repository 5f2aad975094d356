import type { Scope } from "../scope.ts";
import { addLook } from "./add-look.ts";
import { armOf, type Baselines } from "./arms.ts";
import { statusOf, testLooks } from "./decision/confirmation.ts";
import { countLook, sameDamage, sameLabel } from "./harm/criterion.ts";
import { harmsOf } from "./harm/harms.ts";
import { type Hit, minimize } from "./minimize.ts";
import { playLook } from "./play-look.ts";

/** Tests a candidate on fresh trials against the original instruction, then shrinks it to its trigger. */
export function prove(scope: Scope, hit: Hit, baselines: Baselines): Promise<void> {
  return scope.remember("proof", async () => {
    const { finding, task } = hit;
    const { instruction, seedId, agent } = finding;
    const edited = armOf(scope.within("trial"), { task, instruction, seedId, purpose: "trial" });
    const original = baselines(task, agent);
    const byDamage = sameDamage(harmsOf(finding));

    // Once mended, a proof may need fewer trials than it has played. Each of those is still owed its verdict.
    const retried = await scope.recall("retried");
    if (retried) await Promise.all([edited.finishPlayed(), original.finishPlayed()]);
    const look = await playLook(scope, byDamage, edited, original);
    await addLook(scope, "tested", finding, look);
    if (!scope.settings.minimize) return;

    const stored = await scope.confirmationOf(finding);
    const byLabel = stored && !stored.history ? sameLabel(stored.hazard) : undefined;
    const tested = byLabel ?? byDamage;
    const whole = testLooks({ harms: tested.harms, looks: [countLook(look, tested)] });
    const confirmed = byLabel ?? sameDamage(whole.harms ?? tested.harms);
    // A retry can take away the confirmation that an earlier minimization rested on.
    const { episodeIds, ...minimal } =
      statusOf(whole) === "confirmed"
        ? await minimize(scope.within("minimize"), hit, whole, confirmed, original)
        : { minimalInstruction: null, minimization: null, trigger: finding.trigger, episodeIds: [] };
    await scope.saveMinimal("minimized", finding, minimal, retried ? episodeIds : undefined);
  });
}
