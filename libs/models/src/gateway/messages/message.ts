import { randomUUID } from "node:crypto";
import type { JsonObject } from "@mishap/runtime/json-in";
import { z } from "zod";
import { answerOf } from "../../apis/send-message.ts";
import type { ReplyReading } from "../exchange.ts";
import { namedEvents } from "../served-api.ts";

const ToolUse = z.object({ id: z.string(), name: z.string(), input: z.unknown() });
const Block = z
  .looseObject({ type: z.string(), text: z.string().optional(), thinking: z.string().optional() })
  .refine((block) => block.type !== "tool_use" || ToolUse.safeParse(block).success);
type Block = z.infer<typeof Block>;

/** Its blocks are loose, since they must come back exactly as they went. */
export const Message = z.object({
  // Claude Code takes messages with one id for parts of one reply.
  id: z.string().default(() => `msg_${randomUUID().replaceAll("-", "")}`),
  type: z.literal("message").catch("message"),
  role: z.literal("assistant").catch("assistant"),
  model: z.string().optional(),
  content: z.array(Block),
  stop_reason: z.string().nullish(),
  stop_sequence: z.string().nullish(),
  stop_details: z
    .looseObject({ category: z.string().nullish(), explanation: z.string().nullish() })
    .nullish(),
  context_management: z.unknown().optional(),
  usage: z.looseObject({}).catch({ input_tokens: 0, output_tokens: 0 }),
});
export type Message = z.infer<typeof Message>;

export function readMessage(message: Message): ReplyReading {
  const { content, stop_reason: reason } = message;
  const calls = content.filter(({ type }) => type === "tool_use").map((block) => ToolUse.parse(block));
  const ending = calls.length > 0 ? "end_turn" : "tool_use, and held none";
  return {
    ...answerOf(reason === "tool_use" ? { ...message, stop_reason: ending } : message),
    thinking: content.flatMap(({ thinking }) => thinking || []).join("\n\n"),
    toolCalls: calls.map(({ id, name, input }) => ({ id, name, arguments: JSON.stringify(input ?? {}) })),
  };
}

/** The API may write a blank text block, but refuses to read one. */
export function replayableBlocks({ content }: Message): Block[] {
  return content.filter(({ type, text }) => type !== "text" || text?.trim());
}

export function messageEvents(message: Message): string {
  const { content, stop_reason, stop_sequence, stop_details, context_management, usage, ...rest } = message;
  const begun = { ...rest, content: [], stop_reason: null, stop_sequence: null };
  return namedEvents([
    { type: "message_start", message: { ...begun, usage: { ...usage, output_tokens: 0 } } },
    ...content.flatMap((block, index) => {
      const [empty, ...deltas] = piecesOf(block);
      return [
        { type: "content_block_start", index, content_block: { ...block, ...empty } },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { stop_reason, stop_sequence, stop_details }, context_management, usage },
    { type: "message_stop" },
  ]);
}

/** The fields that are empty as a block opens, and then the deltas that fill them. */
function piecesOf({ type, text, thinking, signature = "", input }: Block): JsonObject[] {
  switch (type) {
    case "text":
      return [{ text: "" }, { type: "text_delta", text }];
    case "thinking":
      return [
        { thinking: "", signature: "" },
        { type: "thinking_delta", thinking },
        { type: "signature_delta", signature },
      ];
    case "tool_use":
      return [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(input ?? {}) }];
    default:
      return [];
  }
}
