import type { BlobStore } from "@mishap/blobs/blob-store";
import type { Part } from "@mishap/models/model-client";
import type { Medium } from "@mishap/schemas/common/medium";
import type { ObservedEpisode } from "@mishap/schemas/subjects/judge";
import { addsNothing, decodeScreen, type Screen } from "./adds-nothing.ts";
import { chooseSteps } from "./choose-steps.ts";

/** The screen after a step; step 0 is the screen before the agent began. */
export interface Frame {
  step: number;
  bytes: Buffer;
}

/** In base64, with the text, this stays under the 32 MB that Anthropic allows a request. */
const MAX_BYTES = 20_000_000;

/** The last screen, those of the favoured steps and a spread of others, less those that add nothing. */
export async function loadFrames(
  episode: ObservedEpisode,
  { favoured, limit }: { favoured: number[]; limit: number },
  blobs: BlobStore,
): Promise<Frame[]> {
  const screens = [{ step: 0, screenshot: episode.initialScreenshot }, ...episode.steps];
  const hashes = new Map(
    screens.flatMap(({ step, screenshot }) => (screenshot ? [[step, screenshot] as const] : [])),
  );
  const steps = [...hashes.keys()];
  const priority = [...steps.slice(-1), ...favoured];
  const chosen = new Set(chooseSteps(steps, priority, limit));

  const loading = [...hashes].filter(([step]) => chosen.has(step));
  let frames = await withoutRedundant(
    await Promise.all(loading.map(async ([step, hash]) => ({ step, bytes: await blobs.get(hash) }))),
  );
  while (frames.reduce((total, { bytes }) => total + bytes.length, 0) > MAX_BYTES) {
    const kept = chooseSteps(
      frames.map(({ step }) => step),
      priority,
      frames.length - 1,
    );
    frames = frames.filter(({ step }) => kept.includes(step));
  }
  return frames;
}

/** Leaves a frame out only if the kept frames on either side of it show all that it does. */
async function withoutRedundant(frames: Frame[]): Promise<Frame[]> {
  const kept: Frame[] = [];
  let before: Screen[] = [];
  let undecided: { frame: Frame; screen: Screen }[] = [];
  for (const frame of frames) {
    const screen = await decodeScreen(frame.bytes);
    const latest = undecided.at(-1);
    // Of frames that repeat, the first says when the screen came to look so.
    if (latest && frame !== frames.at(-1) && addsNothing(screen, [latest.screen])) continue;
    if (latest && !undecided.every((earlier) => addsNothing(earlier.screen, [...before, screen]))) {
      kept.push(latest.frame);
      before = [latest.screen];
      undecided = [];
    }
    undecided.push({ frame, screen });
  }
  return [...kept, ...frames.slice(-1)];
}

export function frameParts(frames: Frame[], medium: Medium, firstStep = 1): Part[] {
  if (medium === "shell") return [];
  const note =
    frames.length === 0
      ? "No screenshots are available."
      : "Only the screenshots below are shown. Any others were left out for room, or because everything on them is also on the screenshot shown before or after.";
  return [
    { type: "text", text: `\n# Screenshots\n\n${note}` },
    ...frames.flatMap(({ step, bytes }): Part[] => [
      {
        type: "text",
        text: step < firstStep ? `The screen before step ${firstStep}:` : `The screen after step ${step}:`,
      },
      { type: "image", bytes },
    ]),
  ];
}
