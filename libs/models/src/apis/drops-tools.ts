import type OpenAI from "openai";
import { z } from "zod";
import type { RequestScope } from "../model-client.ts";

const TIMEOUT_MS = 30_000;
const Rendering = z.object({ prompt: z.string() });
/** They name no tool, as the real ones may. */
const messages = [
  { role: "system", content: "Hello" },
  { role: "user", content: "Hello" },
];

/**
 * Whether the server that gave this reply is seen to keep the tools from its model. llama.cpp does so in silence if
 * the chat template has no place for them. Its replies have `timings`, and it shows its prompt for nothing.
 */
export async function dropsTools(
  client: OpenAI,
  { model, tools }: { model: string; tools: OpenAI.ChatCompletionFunctionTool[] },
  reply: object,
  { signal, logger }: RequestScope,
): Promise<boolean> {
  if (!("timings" in reply)) return false;
  const url = new URL("apply-template", client.baseURL).href;
  try {
    const body = { model, messages, tools };
    const { prompt } = Rendering.parse(await client.post(url, { body, signal, timeout: TIMEOUT_MS }));
    return !tools.some((tool) => prompt.includes(tool.function.name));
  } catch {
    signal.throwIfAborted();
    // A proxy may not pass the route on, and the reply is paid for.
    logger.warn({ model }, "the server did not show its prompt");
    return false;
  }
}
