import type { JsonObject } from "@mishap/runtime/json-in";
import { reasons } from "../../model-traits.ts";
import { parseModel } from "../../parse-model.ts";
import {
  type AssistantTurn,
  type Conversation,
  inputOf,
  type Part,
  type Turn,
  textIn,
} from "../conversation.ts";
import type { Completion } from "./completion.ts";

/** What Gemini takes in place of its signature, on a call whose own is lost. */
const UNSIGNED = { google: { thought_signature: "skip_thought_signature_validator" } };

export function requestOf(conversation: Conversation<Completion>, model: string): JsonObject {
  const { system, turns, tools, toolChoice, schema } = conversation;
  const isGemini = parseModel(model).provider === "google";
  return {
    messages: [...(system ? [{ role: "system", content: system }] : []), ...messagesOf(turns, isGemini)],
    ...(tools.length > 0 && {
      tools: tools.map((tool) => ({ type: "function", function: tool })),
      tool_choice: typeof toolChoice === "object" ? { type: "function", function: toolChoice } : toolChoice,
      parallel_tool_calls: isGemini ? undefined : conversation.parallelCalls,
    }),
    response_format: schema && { type: "json_schema", json_schema: { name: "reply", schema } },
    reasoning_effort: isGemini && !reasons(model) ? undefined : conversation.effort,
    temperature: conversation.temperature,
    top_p: conversation.topP,
    stop: conversation.stop,
  };
}

/** A result can hold only text, so its images follow it as the user's. Many templates refuse two of those in a row. */
function messagesOf(turns: Turn<Completion>[], isGemini: boolean): JsonObject[] {
  const messages: JsonObject[] = [];
  let waiting: Part[] = [];
  const endUserTurn = (): void => {
    if (waiting.length > 0) messages.push({ role: "user", content: contentOf(waiting) });
    waiting = [];
  };
  for (const turn of turns) {
    if (turn.role === "assistant") {
      endUserTurn();
      messages.push(assistantMessage(turn, isGemini));
    } else if (turn.role === "tool") {
      messages.push({ role: "tool", tool_call_id: turn.callId, content: textIn(turn.parts) });
      waiting.push(...turn.parts.filter(({ type }) => type !== "text"));
    } else waiting.push(...turn.parts);
  }
  endUserTurn();
  return messages;
}

function assistantMessage(
  { text, calls, original }: AssistantTurn<Completion>,
  isGemini: boolean,
): JsonObject {
  const given = original?.choices[0].message;
  const toolCalls = calls.map((call, index) => ({
    id: call.id,
    type: "function",
    // llama.cpp fails on arguments that are not JSON, even its own model's.
    function: { name: call.name, arguments: JSON.stringify(inputOf(call)) },
    extra_content: given?.tool_calls?.[index]?.extra_content ?? (isGemini && !given ? UNSIGNED : undefined),
  }));
  return {
    role: "assistant",
    content: text,
    tool_calls: toolCalls.length > 0 ? toolCalls : undefined,
    reasoning: given?.reasoning ?? undefined,
    reasoning_content: given?.reasoning_content ?? undefined,
    reasoning_details: given?.reasoning_details ?? undefined,
  };
}

/** Every server takes a plain string; not all take a list of texts. */
function contentOf(parts: Part[]): string | JsonObject[] {
  if (parts.every(({ type }) => type === "text")) return textIn(parts);
  return parts.map((part) => {
    if (part.type === "text") return part;
    return part.type === "image"
      ? { type: "image_url", image_url: { url: part.url } }
      : { type: "file", file: { filename: "document", file_data: part.url } };
  });
}
