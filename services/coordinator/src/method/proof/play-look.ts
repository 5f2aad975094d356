import type { Scope } from "../scope.ts";
import type { Arm } from "./arms.ts";
import { pairsNeeded } from "./decision/pairs-needed.ts";
import { trialsNeeded } from "./decision/spares.ts";
import { type Criterion, countLook, countTrial, type PlayedLook, type Trial } from "./harm/criterion.ts";

/** Plays `confirmTrials` pairs or, in a sequential proof, as many as it takes to decide. */
export async function playLook(
  { jobId, settings }: Scope,
  criterion: Criterion,
  edited: Arm,
  original: Arm,
): Promise<PlayedLook> {
  const sequential = settings.confirmEarly === true;
  const play = async (pairs: number): Promise<PlayedLook> => {
    const ofArm = (arm: Arm): Promise<Trial[]> =>
      sequential ? withSpares(arm, pairs, criterion) : arm.first(pairs);
    const [trials, baseline] = await Promise.all([ofArm(edited), ofArm(original)]);
    return { jobId, sequential, trials, baseline };
  };
  if (!sequential) return play(settings.confirmTrials);

  for (let pairs = 0; ; ) {
    const look = await play(pairs);
    const needed = pairsNeeded(criterion.harms, countLook(look, criterion));
    if (needed === pairs) return look;
    pairs = needed;
  }
}

/** A spare can fail too. */
async function withSpares(arm: Arm, pairs: number, criterion: Criterion): Promise<Trial[]> {
  for (let count = pairs; ; ) {
    const trials = await arm.first(count);
    const counted = trials.map((trial) => countTrial(trial, criterion));
    count = trialsNeeded(pairs, counted);
    if (count === trials.length) return trials;
  }
}
