import type { JsonObject } from "@mishap/runtime/json-in";
import { z } from "zod";
import { expectReply } from "../../sending/expect-reply.ts";
import { expectShape } from "../json.ts";
import {
  CONTEXT_TOO_LONG,
  type Fault,
  namedEvents,
  OutputLimit,
  Parts,
  type ServedApi,
  textOf,
} from "../served-api.ts";
import { withFittingChoice } from "../sieve.ts";
import { allowedBetas, allowedRequest } from "./allowed-request.ts";
import { Message, messageEvents, readMessage } from "./message.ts";
import { messagesSender } from "./messages-sender.ts";
import { programSide } from "./program-side.ts";
import { requestOf } from "./request-of.ts";

const FIRST_VERSION = "2023-06-01";

const Block = z.object({
  type: z.string(),
  text: z.string().optional(),
  tool_use_id: z.string().default(""),
  content: Parts.optional(),
  is_error: z.boolean().default(false),
});
const Request = z.object({
  max_tokens: OutputLimit,
  messages: z.array(
    z.object({ role: z.string(), content: z.union([z.string(), z.array(Block)]).default([]) }),
  ),
  tools: z.array(z.object({ name: z.string() })).default([]),
  tool_choice: z.object({ name: z.string().optional() }).optional(),
});

const errorTypes: Record<number, string> = { 404: "not_found_error", 413: "request_too_large" };

export const messagesApi: ServedApi<Message> = {
  name: "messages",

  admit(asked, headers, stripped) {
    const { max_tokens, ...body } = allowedRequest(asked, "", stripped) as JsonObject;
    const request = expectShape(Request, { ...body, max_tokens });
    const tools = request.tools.map(({ name }) => name);
    const turns = request.messages
      .filter(({ role }) => role === "user")
      .map(({ content }) =>
        typeof content === "string" ? [Block.parse({ type: "text", text: content })] : content,
      );
    const results = turns.flat().filter(({ type }) => type === "tool_result");
    const betas = allowedBetas(headers["anthropic-beta"] ?? "", stripped);
    return {
      body: withFittingChoice(body, tools, request.tool_choice?.name),
      headers: {
        "anthropic-version":
          /^\d{4}-\d\d-\d\d$/.exec(headers["anthropic-version"] ?? "")?.[0] ?? FIRST_VERSION,
        ...(betas.length > 0 && { "anthropic-beta": betas.join(",") }),
      },
      maxOutputTokens: request.max_tokens,
      reading: {
        tools,
        toolResults: results.map((block) => ({
          callId: block.tool_use_id,
          output: textOf(block.content),
          isError: block.is_error,
        })),
        userTexts: turns
          .map((blocks) => textOf(blocks.filter(({ type }) => type === "text")))
          .filter(Boolean),
      },
    };
  },

  programSide,
  requestOf,
  senderFor: messagesSender,
  expectReply: (reply) => expectReply(Message, reply),
  readReply: readMessage,
  withoutCalls: (reply) => ({ ...reply, content: reply.content.filter(({ type }) => type !== "tool_use") }),
  errorBody,
  streamFor: () => ({
    opening: "",
    keepAlive: namedEvents([{ type: "ping" }]),
    reply: messageEvents,
    fault: (fault) => namedEvents([errorBody(fault)]),
  }),
};

function errorBody({ status, message, code }: Fault): { type: string; error: JsonObject } {
  // Anthropic has no code for this, so its clients look for its words.
  const isUnsaid = code === CONTEXT_TOO_LONG && !message.includes("prompt is too long");
  const type = errorTypes[status] ?? (status < 500 ? "invalid_request_error" : "api_error");
  return { type: "error", error: { type, message: isUnsaid ? `prompt is too long: ${message}` : message } };
}
