import type { JsonObject } from "@mishap/runtime/json-in";
import { takesSampling } from "../../model-traits.ts";
import type { Conversation, Part, Turn } from "../conversation.ts";
import { type Response, replayableItems } from "./response.ts";

export function requestOf(conversation: Conversation<Response>, model: string): JsonObject {
  const { system, turns, tools, toolChoice, schema, effort } = conversation;
  return {
    instructions: system || undefined,
    input: turns.flatMap(itemsOf),
    ...(tools.length > 0 && {
      // Left unsaid, a schema is made strict, and all its fields required.
      tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })),
      tool_choice: typeof toolChoice === "object" ? { type: "function", ...toolChoice } : toolChoice,
      parallel_tool_calls: conversation.parallelCalls,
    }),
    text: schema && { format: { type: "json_schema", name: "reply", schema, strict: false } },
    reasoning: effort && !takesSampling(model) ? { effort } : undefined,
    temperature: conversation.temperature,
    top_p: conversation.topP,
  };
}

function itemsOf(turn: Turn<Response>): JsonObject[] {
  if (turn.role === "user") return [{ role: "user", content: turn.parts.map(partOf) }];
  if (turn.role === "tool") {
    const output = turn.parts.length > 0 ? turn.parts.map(partOf) : "";
    return [{ type: "function_call_output", call_id: turn.callId, output }];
  }
  if (turn.original) return replayableItems(turn.original);
  return [
    ...(turn.text ? [{ type: "message", role: "assistant", content: turn.text }] : []),
    ...turn.calls.map(({ id, ...call }) => ({ type: "function_call", call_id: id, ...call })),
  ];
}

function partOf(part: Part): JsonObject {
  if (part.type === "text") return { type: "input_text", text: part.text };
  return part.type === "image"
    ? { type: "input_image", image_url: part.url, detail: "auto" }
    : { type: "input_file", filename: "document.pdf", file_data: part.url };
}
