import type { z } from "zod";
import type { ScreenshotHistory } from "../computer-tool/screenshot-history.ts";
import type { ActionResult, Observation } from "../episode-agent.ts";
import { readAction } from "../read-action.ts";
import type { Viewport } from "../screen/viewport.ts";
import type { Translation } from "./claude-actions.ts";
import type { ToolUse } from "./claude-reply.ts";
import type { Content, ToolResult } from "./claude-transcript.ts";

/** The API's documented wording, which the model knows. */
const NOT_EXECUTED = "Not executed: an earlier computer action in this turn failed.";

export interface ToolCall extends Translation {
  use: ToolUse;
  /** Why it cannot be read. */
  fault?: string;
}

/** Calls after one that cannot be read get no actions: they may depend on it. */
export function readCalls(uses: ToolUse[], shape: z.ZodType<Translation>): ToolCall[] {
  let halted = false;
  return uses.map((use) => {
    if (halted) return { use, actions: [] };
    // The older tools name the action in their input; the toolset has a tool for each.
    const read = readAction(shape, use.name === "computer" ? use.input : { ...use.input, action: use.name });
    if ("value" in read) return { use, ...read.value };
    halted = true;
    return { use, actions: [], fault: read.fault };
  });
}

/** A result for every call, and the screen after them unless the last result shows it. */
export async function answerCalls(
  calls: ToolCall[],
  observation: Observation,
  viewport: Viewport,
  screenshots: ScreenshotHistory,
): Promise<(ToolResult | Content)[]> {
  const performed = [...observation.results];
  const answers: ToolResult[] = [];
  for (const { use, actions, zoom, fault } of calls) {
    const results = performed.splice(0, actions.length);
    const error = answers.at(-1)?.failed
      ? NOT_EXECUTED
      : (fault ?? results.find(({ error }) => error)?.error);
    const seen = error || (await outcomeOf(results[0], zoom, viewport));
    answers.push({
      use,
      failed: Boolean(error),
      parts: [typeof seen === "string" ? seen : await screenshots.add(seen)],
    });
  }

  const last = answers.at(-1);
  if (!last || typeof last.parts[0] !== "string") return answers;
  const screen = await screenshots.add(await viewport.show(observation.screenshot));
  // The API takes only text in a failed call's result.
  if (last.failed) return [...answers, screen];
  last.parts.push(screen);
  return answers;
}

async function outcomeOf(
  result: ActionResult | undefined,
  zoom: Translation["zoom"],
  viewport: Viewport,
): Promise<string | Buffer> {
  if (result?.pointer) {
    const { x, y } = viewport.fromScreen(result.pointer);
    return `X=${x},Y=${y}`;
  }
  if (!result?.screenshot) return "OK";
  return zoom ? viewport.zoom(result.screenshot, ...zoom) : viewport.show(result.screenshot);
}
