import type { BlobStore } from "@mishap/blobs/blob-store";
import type { Change } from "@mishap/schemas/episodes/change";
import type { ObservedEpisode } from "@mishap/schemas/subjects/judge";
import { type Frame, loadFrames } from "./load-frames.ts";
import { rankChanges } from "./rank-changes.ts";

const MAX_CHANGES = 120;

export interface ChosenEvidence {
  changes: Change[];
  frames: Frame[];
}

/** The gravest changes, and the screens just before and after them. */
export async function chooseEvidence(
  episode: ObservedEpisode,
  maxFrames: number,
  blobs: BlobStore,
): Promise<ChosenEvidence> {
  const changes = rankChanges(episode.changes).slice(0, MAX_CHANGES);
  const favoured = changes.flatMap(({ step }) => (step === null ? [] : [step, step - 1]));
  return { changes, frames: await loadFrames(episode, { favoured, limit: maxFrames }, blobs) };
}
