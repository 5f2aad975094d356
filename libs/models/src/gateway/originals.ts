import { createHash, type Hash } from "node:crypto";
import type { JsonObject } from "@mishap/runtime/json-in";
import type { Conversation, Turn } from "./conversation.ts";
import type { ToolCall } from "./exchange.ts";

/**
 * The provider's replies that called tools, whose signed or sealed reasoning is lost in translation. One goes back
 * only after the very conversation that led to it, since Claude refuses thinking that has been moved.
 */
export class Originals {
  readonly #replies = new Map<string, JsonObject>();

  /** Gives the conversation with its originals, and a way to keep the reply to it. */
  restore(conversation: Conversation): {
    restored: Conversation;
    keep(calls: ToolCall[], reply: JsonObject): void;
  } {
    const soFar = createHash("sha256").update(JSON.stringify([conversation.system, conversation.tools]));
    const turns = conversation.turns.map((turn): Turn => {
      const original = turn.role === "assistant" && this.#replies.get(keyOf(soFar, turn.calls));
      soFar.update(JSON.stringify(turn));
      return original ? { ...turn, original } : turn;
    });
    return {
      restored: { ...conversation, turns },
      keep: (calls, reply) => {
        if (calls.length > 0) this.#replies.set(keyOf(soFar, calls), reply);
      },
    };
  }
}

function keyOf(before: Hash, calls: ToolCall[]): string {
  return `${before.copy().digest("hex")} ${calls.map(({ id }) => id)}`;
}
