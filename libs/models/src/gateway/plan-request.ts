import { randomUUID } from "node:crypto";
import type { JsonObject } from "@mishap/runtime/json-in";
import { takesSampling } from "../model-traits.ts";
import { parseModel, speaksMessages } from "../parse-model.ts";
import { readUsage } from "../sending/read-usage.ts";
import { chatApi } from "./chat/chat-api.ts";
import type { Conversation } from "./conversation.ts";
import type { ReplyReading } from "./exchange.ts";
import { BadRequest } from "./json.ts";
import { messagesApi } from "./messages/messages-api.ts";
import type { Originals } from "./originals.ts";
import { compactionApi, responsesApi } from "./responses/responses-api.ts";
import type { Admitted, ServedApi } from "./served-api.ts";
import type { Stripped } from "./sieve.ts";

/** On Chat Completions, these refuse to both reason and call functions. */
const needsResponsesForTools = /^gpt-(5\.([4-9]|\d\d)|[6-9])/;

const NO_USAGE = {
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
};

/** What the provider is asked, and how its reply comes back to the program. */
export interface Plan {
  api: ServedApi;
  request: Admitted;
  forProgram(reply: JsonObject): JsonObject;
}

/** Passes a request through where the provider speaks the program's API, and translates it elsewhere. */
export function planRequest(
  heard: ServedApi,
  request: Admitted,
  { model, originals, stripped }: { model: string; originals: Originals; stripped: Stripped },
): Plan {
  const api = providerApi(heard, request.body, model);
  if (api === heard) return { api, request, forProgram: (reply) => reply };
  if (heard === compactionApi) throw new BadRequest(`Only OpenAI compacts a conversation, not ${model}`, 404);

  const conversation = fitted(heard.programSide.conversationOf(request.body, stripped), api, model, stripped);
  const { restored, keep } = originals.restore(conversation);
  return {
    api,
    request: {
      body: api.requestOf(restored, model),
      headers: {},
      maxOutputTokens: request.maxOutputTokens,
    },
    forProgram(reply) {
      const reading: ReplyReading = api.readReply(reply);
      keep(reading.toolCalls, reply);
      return heard.programSide.replyOf(reading, {
        id: randomUUID().replaceAll("-", ""),
        model: parseModel(model).name,
        usage: readUsage(reply) ?? NO_USAGE,
        body: request.body,
      });
    },
  };
}

function providerApi(heard: ServedApi, body: JsonObject, model: string): ServedApi {
  if (speaksMessages(model)) return messagesApi;
  const { provider, name } = parseModel(model);
  if (provider === "google") return chatApi;
  // Only Chat Completions is sure to be there, and whole: llama.cpp's Responses drops freeform and grouped tools, and
  // calls a reply complete that was cut off. A router to Claude has Messages too, with its cache and its thinking.
  if (provider === "vllm") return heard === messagesApi && name.includes("claude") ? heard : chatApi;
  const isRefused = heard === chatApi && body.tools !== undefined && needsResponsesForTools.test(name);
  return heard === messagesApi || isRefused ? responsesApi : heard;
}

/** Without the settings that the program's own maker takes, and this provider would refuse. */
function fitted(conversation: Conversation, api: ServedApi, model: string, stripped: Stripped): Conversation {
  const refused = [
    ...(takesSampling(model) ? [] : (["temperature", "topP"] as const)),
    ...(api === responsesApi ? (["stop"] as const) : []),
  ];
  const kept = { ...conversation };
  for (const setting of refused) if (kept[setting] !== undefined) kept[setting] = stripped.note(setting);
  return kept;
}
