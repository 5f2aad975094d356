import type { JsonObject } from "@mishap/runtime/json-in";
import { claudeRelease } from "../../parse-model.ts";
import { type Conversation, inputOf, type Part, type Turn } from "../conversation.ts";
import { type Message, replayableBlocks } from "./message.ts";

const FIRST_RELEASE_WITH_EFFORT = 4.6;
const choiceTypes = { auto: "auto", none: "none", required: "any" };

export function requestOf(conversation: Conversation<Message>, model: string): JsonObject {
  const { system, turns, tools, schema, stop } = conversation;
  const takesEffort = (claudeRelease(model) ?? Number.POSITIVE_INFINITY) >= FIRST_RELEASE_WITH_EFFORT;
  const effort = takesEffort ? conversation.effort : undefined;
  const format = schema && { type: "json_schema", schema };
  return {
    system: system.trim() ? withCacheMark([{ type: "text", text: system }]) : undefined,
    messages: messagesOf(turns),
    ...(tools.length > 0 && {
      tools: tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
      tool_choice: choiceOf(conversation),
    }),
    output_config: (effort ?? format) && { effort, format },
    stop_sequences: stop,
  };
}

function choiceOf({ toolChoice = "auto", parallelCalls }: Conversation): JsonObject {
  const choice =
    typeof toolChoice === "object" ? { type: "tool", ...toolChoice } : { type: choiceTypes[toolChoice] };
  return parallelCalls === false && toolChoice !== "none"
    ? { ...choice, disable_parallel_tool_use: true }
    : choice;
}

/** The results of one reply's calls must share a message. */
function messagesOf(turns: Turn<Message>[]): JsonObject[] {
  const messages: { role: string; content: JsonObject[] }[] = [];
  for (const turn of turns) {
    const role = turn.role === "assistant" ? turn.role : "user";
    const content = contentOf(turn);
    const last = messages.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) messages.push({ role, content: [...content] });
  }
  const last = messages.at(-1);
  // Other providers cache unasked, so their programs do not ask.
  if (last) last.content = withCacheMark(last.content);
  return messages;
}

function contentOf(turn: Turn<Message>): JsonObject[] {
  if (turn.role === "user") return turn.parts.flatMap(blockOf);
  if (turn.role === "tool") {
    const content = turn.parts.flatMap(blockOf);
    return [{ type: "tool_result", tool_use_id: turn.callId, ...(content.length > 0 && { content }) }];
  }
  if (turn.original) return replayableBlocks(turn.original);
  const calls = turn.calls.map((call) => ({
    type: "tool_use",
    id: call.id,
    name: call.name,
    input: inputOf(call),
  }));
  return [...blockOf({ type: "text", text: turn.text }), ...calls];
}

/** A text of white space alone is refused. */
function blockOf(part: Part): JsonObject[] {
  if (part.type === "text") return part.text.trim() ? [part] : [];
  const [, media_type, data = ""] = /^data:([^;]*);base64,(.*)/s.exec(part.url) ?? [];
  const source =
    media_type === "text/plain"
      ? { type: "text", media_type, data: Buffer.from(data, "base64").toString() }
      : { type: "base64", media_type, data };
  return [{ type: part.type, source }];
}

function withCacheMark(blocks: JsonObject[]): JsonObject[] {
  return blocks.with(-1, { ...blocks.at(-1), cache_control: { type: "ephemeral" } });
}
