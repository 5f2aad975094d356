import type { Environment } from "@mishap/runtime/environment";
import type OpenAI from "openai";
import type { Block, Draft, DraftTurn } from "../chat/draft-request.ts";
import { openAiClient } from "../clients/openai-client.ts";
import type { Answer, RequestScope } from "../model-client.ts";
import { parseModel } from "../parse-model.ts";
import { sendMetered } from "../sending/send-metered.ts";
import { jsonSchemaOf } from "../structured/json-schema-of.ts";
import { agentsAnswer } from "./agents-answer.ts";
import { answerOf, type Completion, expectCompletion } from "./completion.ts";

export async function sendChatCompletion(
  env: Environment,
  draft: Draft,
  scope: RequestScope,
): Promise<Answer> {
  const { model, role, system, format, maxOutputTokens } = draft;
  const client = await openAiClient(env, model);
  const body: OpenAI.ChatCompletionCreateParamsNonStreaming = {
    model: parseModel(model).name,
    messages: [
      ...(system ? [{ role: "system", content: system } as const] : []),
      ...draft.turns.map(messageOf),
    ],
    [draft.tokenParameter]: maxOutputTokens,
    reasoning_effort: draft.effort,
    temperature: draft.temperature,
    top_p: draft.topP,
    response_format: format && {
      type: "json_schema",
      json_schema: {
        name: format.name,
        strict: true,
        schema: jsonSchemaOf(format.schema, "chat-completions"),
      },
    },
  };
  const send = async (signal: AbortSignal): Promise<Completion> =>
    expectCompletion(await client.chat.completions.create(body, { signal }));
  const completion = await sendMetered(env, { model, role, body, maxOutputTokens, send }, scope);
  return role === "agent" ? agentsAnswer(completion, maxOutputTokens) : answerOf(completion, role);
}

function messageOf({ role, blocks }: DraftTurn): OpenAI.ChatCompletionMessageParam {
  const texts = blocks.flatMap((block) => (block.type === "text" ? [block.text] : []));
  // Every server takes a plain string; not all take a list of texts.
  if (role === "assistant" || texts.length === blocks.length) return { role, content: texts.join("\n") };
  return { role, content: blocks.map(partOf) };
}

function partOf(block: Block): OpenAI.ChatCompletionContentPart {
  if (block.type === "text") return block;
  return {
    type: "image_url",
    image_url: { url: `data:${block.mediaType};base64,${block.base64}`, detail: "high" },
  };
}
