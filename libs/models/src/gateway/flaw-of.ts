import type { Answer } from "../model-client.ts";
import { withoutThinking } from "../without-thinking.ts";
import type { ReplyReading } from "./exchange.ts";

/** A server that finds a call may report the reply as complete, even one that was cut off, or was still thinking. */
export function flawOf(
  { finish, text, toolCalls, outputTokens = 0 }: ReplyReading & { outputTokens: number | undefined },
  limit: number,
): Omit<Answer, "text"> | undefined {
  if (finish !== "complete") return undefined;
  if (toolCalls.length > 0 && outputTokens >= limit) return { finish: "truncated" };
  return withoutThinking(text) === undefined
    ? { finish: "unfinished", cause: "its thinking still open" }
    : undefined;
}
