import type Anthropic from "@anthropic-ai/sdk";
import type { Environment } from "@mishap/runtime/environment";
import { ClaudeEffort } from "@mishap/schemas/common/model-choice";
import { z } from "zod";
import type { Block, Draft } from "../chat/draft-request.ts";
import { anthropicClient } from "../clients/anthropic-client.ts";
import { type Answer, NO_REASON, type RequestScope } from "../model-client.ts";
import { parseModel } from "../parse-model.ts";
import { expectReply } from "../sending/expect-reply.ts";
import { sendMetered } from "../sending/send-metered.ts";
import { jsonSchemaOf } from "../structured/json-schema-of.ts";
import { messageSender } from "./message-sender.ts";

const Reply = z.looseObject({
  content: z.array(z.object({ text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  stop_details: z.object({ category: z.string().nullish(), explanation: z.string().nullish() }).nullish(),
});

export async function sendMessage(env: Environment, draft: Draft, scope: RequestScope): Promise<Answer> {
  const { model, role, format, maxOutputTokens } = draft;
  const client = await anthropicClient(env, model, draft.temperature);
  const effort = ClaudeEffort.optional().parse(draft.effort);
  // The SDK's types have dropped `temperature`, which models up to release 4.6 still take.
  const body: Anthropic.MessageCreateParamsNonStreaming & { temperature?: number } = {
    model: parseModel(model).name,
    max_tokens: maxOutputTokens,
    temperature: draft.temperature,
    system: draft.system,
    messages: draft.turns.map((turn) => ({ role: turn.role, content: turn.blocks.map(blockOf) })),
    output_config: (format ?? effort) && {
      effort,
      format: format && {
        type: "json_schema",
        schema: { title: format.name, ...jsonSchemaOf(format.schema, "messages") },
      },
    },
  };
  const create = messageSender(model, client.messages, body);
  const send = async (signal: AbortSignal): Promise<z.infer<typeof Reply>> =>
    expectReply(Reply, await create(signal));
  return answerOf(await sendMetered(env, { model, role, body, maxOutputTokens, send }, scope));
}

export function answerOf({
  content,
  stop_reason: reason,
  stop_details: details,
}: z.infer<typeof Reply>): Answer {
  const text = content.map((block) => block.text ?? "").join("");
  switch (reason) {
    case "end_turn":
    case "stop_sequence":
    case undefined: // A home-made server may lack the field.
      return { text, finish: "complete" };
    case "max_tokens":
      return { text, finish: "truncated" };
    case "model_context_window_exceeded":
      return { text, finish: "truncated", cause: reason };
    case "refusal":
      return {
        text: text || (details?.explanation ?? ""),
        finish: "refused",
        cause: details?.category ?? undefined,
      };
    default:
      // Among these is schema_enforcement_failed, which more room would not mend.
      return { text, finish: "unfinished", cause: reason || NO_REASON };
  }
}

function blockOf(block: Block): Anthropic.ContentBlockParam {
  if (block.type === "text") return block;
  return { type: "image", source: { type: "base64", media_type: block.mediaType, data: block.base64 } };
}
