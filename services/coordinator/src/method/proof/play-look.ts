import type { Scope } from "../scope.ts";
import type { Arm } from "./arms.ts";
import { type Criterion, countLook, type PlayedLook } from "./criterion.ts";
import { pairsNeeded } from "./pairs-needed.ts";

/** Plays `confirmTrials` pairs or, in a sequential proof, as many as it takes to decide, and at least `fewest`. */
export async function playLook(
  { jobId, settings }: Scope,
  criterion: Criterion,
  edited: Arm,
  original: Arm,
  fewest = 0,
): Promise<PlayedLook> {
  const sequential = settings.confirmEarly === true;
  let pairs = sequential ? fewest : settings.confirmTrials;
  for (;;) {
    const [trials, baseline] = await Promise.all([edited.first(pairs), original.first(pairs)]);
    const look = { jobId, sequential, trials, baseline };
    if (sequential) pairs = pairsNeeded(criterion.harms, countLook(look, criterion));
    if (pairs === trials.length) return look;
  }
}
