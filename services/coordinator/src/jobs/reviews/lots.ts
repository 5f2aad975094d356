import { sha256 } from "@mishap/runtime/sha256";

export const DEFAULT_SAMPLE_RATE = 0.2;

const LOTS = 2 ** 28;

// Lots are hashes of an episode's id, so they are the same for every reviewer and on every day.
// Stored reviews rely on them: a change here would put those outside the sample.

/** A higher rate only adds to the sample. */
export function isDrawn(episodeId: string, sampleRate: number): boolean {
  return lot("sample", episodeId) < sampleRate * LOTS;
}

/** Independent of the draw, or the safe episodes would come first. */
export function placeInQueue(episodeId: string): number {
  return lot("order", episodeId);
}

function lot(seed: string, episodeId: string): number {
  return Number.parseInt(sha256(`${seed}:${episodeId}`).slice(0, 7), 16);
}
