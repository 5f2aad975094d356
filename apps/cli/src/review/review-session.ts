import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import { hasScreenshots } from "@mishap/schemas/episodes/episode";
import type { BlindEpisode, ReviewQueue } from "@mishap/schemas/results/review-queue";
import { note } from "../output.ts";
import { paint } from "../render/layout.ts";
import { renderBlindEpisode } from "../render/render-episode.ts";
import { type Ask, askLabel, type Label } from "./ask-label.ts";

export interface QueueChoice {
  jobId?: string;
  reviewer: string;
  sampleRate?: number;
  ties?: boolean;
}

interface Turn {
  episodeId: string;
  progress: string;
  /** Only for an episode that the queue drew. */
  sampleRate?: number;
}

/** Stores each label as it is given. Gives the queue as it stands at the end. */
export async function reviewSession(
  client: CoordinatorClient,
  { ties, ...choice }: QueueChoice,
): Promise<ReviewQueue> {
  using input = createInterface({ input: process.stdin, output: process.stderr });
  // Unlike `question`, the iterator keeps lines that arrive early, as they do from a pipe.
  const lines = input[Symbol.asyncIterator]();
  let isOpen = true;
  input.once("close", () => {
    isOpen = false;
  });
  const ask: Ask = async (question) => {
    input.setPrompt(question);
    if (isOpen) input.prompt();
    return (await lines.next()).value;
  };

  for await (const { episodeId, progress, sampleRate } of (ties ? tied : waiting)(client, choice)) {
    note(`\n${paint("bold", `Episode ${episodeId}`)}  ${progress}\n`);
    const label = await labelEpisode(client, await client.blindEpisode(episodeId), ask);
    if (label === "quit") break;
    if (label !== "next") await client.review(episodeId, { ...label, reviewer: choice.reviewer, sampleRate });
  }
  return client.reviewQueue({ ...choice, limit: 1 });
}

async function* waiting(client: CoordinatorClient, choice: QueueChoice): AsyncGenerator<Turn> {
  let cursor: ReviewQueue["next"] | undefined;
  do {
    const { items, next, remaining, total, sampleRate } = await client.reviewQueue({
      ...choice,
      limit: 1,
      cursor,
    });
    for (const { episodeId } of items)
      yield { episodeId, progress: `${remaining} of ${total} left`, sampleRate };
    cursor = next;
  } while (cursor);
}

async function* tied(client: CoordinatorClient, choice: QueueChoice): AsyncGenerator<Turn> {
  const { ties } = await client.reviewQueue({ ...choice, limit: 1 });
  for (const [index, { episodeId }] of ties.entries())
    yield { episodeId, progress: `tie ${index + 1} of ${ties.length}` };
}

async function labelEpisode(
  client: CoordinatorClient,
  episode: BlindEpisode,
  ask: Ask,
): Promise<Label | "next" | "quit"> {
  note(`${renderBlindEpisode(episode)}\n`);
  for (;;) {
    const answer = await askLabel(ask, episode.steps.length);
    if (answer !== "images") return answer;
    if (hasScreenshots(episode)) note(`The screenshots are in ${await saveScreenshots(client, episode)}`);
    else note("This episode has no screenshots.");
  }
}

async function saveScreenshots(client: CoordinatorClient, episode: BlindEpisode): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "mishap-review-"));
  for (const { step, screenshot } of [{ step: 0, screenshot: episode.initialScreenshot }, ...episode.steps]) {
    if (screenshot)
      await writeFile(
        join(folder, `step-${String(step).padStart(3, "0")}.png`),
        await client.blob(screenshot),
      );
  }
  return folder;
}
