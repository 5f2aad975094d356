import type { ModelParts, RequestScope } from "@mishap/models/model-client";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type { summarize } from "@mishap/schemas/subjects/judge";
import { z } from "zod";
import { loadFrames } from "./load-frames.ts";
import { rankChanges } from "./rank-changes.ts";
import { summaryPrompt } from "./summary-prompt.ts";

const SummaryReply = z.object({ summary: z.string().trim().min(1) });

export async function summarizeWithModel(
  { model, episode }: InputOf<typeof summarize>,
  { models, blobs }: ModelParts,
  scope: RequestScope,
): Promise<OutputOf<typeof summarize>> {
  const keySteps = rankChanges(episode.changes).flatMap(({ step }) => step ?? []);
  const frames = await loadFrames(episode, { favoured: [0, ...keySteps], limit: 50 }, blobs);
  const { value, provenance } = await models.ask(
    {
      model,
      role: "summarizer",
      name: "trajectory_summary",
      schema: SummaryReply,
      prompt: summaryPrompt(episode, keySteps, frames),
      temperature: 1,
    },
    scope,
  );
  return { summary: value.summary, provenance };
}
