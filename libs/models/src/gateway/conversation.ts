import { type JsonObject, objectIn } from "@mishap/runtime/json-in";
import type { Usage } from "@mishap/schemas/jobs/spending";
import type { z } from "zod";
import type { ReplyReading, ToolCall } from "./exchange.ts";
import { expectShape } from "./json.ts";
import type { Stripped } from "./sieve.ts";

// What all three APIs can say. A request is translated by way of it.

/** An image or a document is a data URL. */
export type Part = { type: "text"; text: string } | { type: "image" | "document"; url: string };

export interface AssistantTurn<Reply = JsonObject> {
  role: "assistant";
  text: string;
  calls: ToolCall[];
  /** The provider's own reply, with the reasoning that the program's API could not carry. */
  original?: Reply;
}

export type Turn<Reply = JsonObject> =
  { role: "user"; parts: Part[] } | AssistantTurn<Reply> | { role: "tool"; callId: string; parts: Part[] };

export interface Tool {
  name: string;
  description?: string;
  parameters: unknown;
}

export interface Conversation<Reply = JsonObject> {
  system: string;
  turns: Turn<Reply>[];
  tools: Tool[];
  toolChoice?: "auto" | "none" | "required" | { name: string };
  parallelCalls?: boolean;
  /** The JSON schema of the reply. */
  schema?: unknown;
  effort?: string;
  temperature?: number;
  topP?: number;
  stop?: string[];
}

/** An API as the program speaks it, to a provider that does not. */
export interface ProgramSide<Reply = JsonObject> {
  conversationOf(body: JsonObject, stripped: Stripped): Conversation;
  replyOf(reading: ReplyReading, facts: ReplyFacts): Reply;
}

export interface ReplyFacts {
  id: string;
  /** Without the provider. */
  model: string;
  usage: Usage;
  /** The request that it answers. */
  body: JsonObject;
}

export type SystemTurn = { role: "system"; parts: Part[] };

export const NO_PARAMETERS = { type: "object", properties: {} };

/** Reports each field that the shape does not name. */
export function translatable<Shape extends z.ZodObject>(
  shape: Shape,
  body: JsonObject,
  stripped: Stripped,
): z.infer<Shape> {
  for (const [name, value] of Object.entries(body))
    if (value !== undefined && !Object.hasOwn(shape.shape, name)) stripped.note(name);
  return expectShape(shape, body) as z.infer<Shape>;
}

/** Many models take a system prompt only at the start, so later instructions come as the user's. */
export function withSystemFirst(said: (Turn | SystemTurn)[]): Pick<Conversation, "system" | "turns"> {
  const system: string[] = [];
  const turns: Turn[] = [];
  for (const turn of said) {
    const last = turns.at(-1);
    if (turn.role === "system" && !last) system.push(textIn(turn.parts));
    else if (turn.role === "system") turns.push({ ...turn, role: "user" });
    else if (turn.role === "assistant" && last?.role === "assistant") {
      last.text += last.text && turn.text ? `\n\n${turn.text}` : turn.text;
      last.calls.push(...turn.calls);
    } else turns.push(turn);
  }
  return { system: system.filter(Boolean).join("\n\n"), turns };
}

export function textIn(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n\n");
}

/** Arguments that are not a JSON object stay under a name that no tool takes, so that the call fails. */
export function inputOf(call: ToolCall): JsonObject {
  return objectIn(call.arguments || "{}") ?? { unreadable_arguments: call.arguments };
}
