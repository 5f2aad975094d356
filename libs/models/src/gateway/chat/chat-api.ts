import type { JsonObject } from "@mishap/runtime/json-in";
import { z } from "zod";
import { dropsTools } from "../../apis/drops-tools.ts";
import { openAiClient } from "../../clients/openai-client.ts";
import { parseModel } from "../../parse-model.ts";
import { readUsage } from "../../sending/read-usage.ts";
import { NO_PARAMETERS } from "../conversation.ts";
import { flawOf } from "../flaw-of.ts";
import { expectShape } from "../json.ts";
import { OutputLimit, openAiError, Parts, type ServedApi, textOf } from "../served-api.ts";
import { withFittingChoice } from "../sieve.ts";
import { allowedRequest } from "./allowed-request.ts";
import {
  type Completion,
  completionChunks,
  dataEvents,
  expectOneChoice,
  readCompletion,
  withoutCalls,
} from "./completion.ts";
import { programSide } from "./program-side.ts";
import { requestOf } from "./request-of.ts";

const named = z.object({ name: z.string() }).optional();
const ToolName = z
  .object({ function: named, custom: named })
  .transform((tool) => (tool.function ?? tool.custom)?.name ?? "");

const Request = z.object({
  max_tokens: OutputLimit,
  max_completion_tokens: OutputLimit,
  messages: z.array(
    z.object({ role: z.string(), content: Parts.optional(), tool_call_id: z.string().default("") }),
  ),
  tools: z.array(ToolName).default([]),
  tool_choice: z.union([z.string().transform(() => undefined), ToolName]).optional(),
});

export const chatApi: ServedApi<Completion> = {
  name: "chat-completions",

  admit(asked, _, stripped) {
    const allowed = allowedRequest(asked, "", stripped) as JsonObject;
    const { messages, tools, tool_choice: chosen, ...limits } = expectShape(Request, allowed);
    const { max_tokens, max_completion_tokens, ...body } = allowed;
    return {
      body: withFittingChoice(body, tools, chosen),
      headers: {},
      maxOutputTokens: limits.max_completion_tokens ?? limits.max_tokens,
      reading: {
        tools,
        toolResults: messages
          .filter(({ role }) => role === "tool")
          .map(({ tool_call_id, content }) => ({
            callId: tool_call_id,
            output: textOf(content),
            isError: false,
          })),
        userTexts: messages.filter(({ role }) => role === "user").map(({ content }) => textOf(content)),
      },
    };
  },

  programSide,
  requestOf,

  async senderFor({ env, model }, request, { tokenParameter, maxOutputTokens }) {
    const client = await openAiClient(env, model);
    const body = { model: parseModel(model).name, ...request.body, [tokenParameter]: maxOutputTokens };
    return { body, send: (signal) => client.post("/chat/completions", { body, signal }) };
  },

  expectReply: expectOneChoice,
  readReply(reply, maxOutputTokens = Number.POSITIVE_INFINITY) {
    const reading = readCompletion(reply);
    if (reading.toolCalls.length === 0) return reading;
    const outputTokens = readUsage(reply)?.outputTokens;
    return { ...reading, ...flawOf({ ...reading, outputTokens }, maxOutputTokens) };
  },
  async dropsTools({ env, model }, { body }, reply, scope) {
    const { messages, tools } = Request.parse(body);
    const hasCalled =
      readCompletion(reply).toolCalls.length > 0 || messages.some(({ role }) => role === "tool");
    if (hasCalled || tools.length === 0) return false;
    const functions = tools.map((name) => ({
      type: "function" as const,
      function: { name, description: "", parameters: NO_PARAMETERS },
    }));
    const client = await openAiClient(env, model);
    return dropsTools(client, { model: parseModel(model).name, tools: functions }, reply, scope);
  },
  withoutCalls,
  errorBody: openAiError,
  streamFor: (asked) => ({
    opening: "",
    keepAlive: ": keep-alive\n\n",
    reply: (reply) => completionChunks(reply, asked),
    fault: (fault) => dataEvents([openAiError(fault)]),
  }),
};
