import type Anthropic from "@anthropic-ai/sdk";
import { ClaudeEffort } from "@mishap/schemas/common/model-choice";
import { messageSender } from "../apis/message-sender.ts";
import { anthropicClient } from "../clients/anthropic-client.ts";
import { Message, readMessage, replayableBlocks } from "../gateway/messages/message.ts";
import { bindsThinking, reasons, UNBINDING_BETA } from "../model-traits.ts";
import { parseModel } from "../parse-model.ts";
import { expectReply } from "../sending/expect-reply.ts";
import { readUsage } from "../sending/read-usage.ts";
import { sendMetered } from "../sending/send-metered.ts";
import type { ToolApi } from "./tool-api.ts";
import type { Entry } from "./tool-history.ts";

const cached = { cache_control: { type: "ephemeral" } } as const;

/** Anthropic's Messages API, directly or on Bedrock. */
export const messagesTools: ToolApi = async (env, draft, scope) => {
  const { model, temperature, maxOutputTokens } = draft;
  const effort = ClaudeEffort.optional().parse(draft.effort);
  // Without this, thinking that is bound to an output since left out fails the whole request.
  const unbinds = draft.edited && bindsThinking(model);
  const body: Anthropic.Beta.MessageCreateParamsNonStreaming & { temperature?: number } = {
    model: parseModel(model).name,
    max_tokens: maxOutputTokens,
    temperature,
    output_config: effort && { effort },
    tools: draft.tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
    system: [{ type: "text", text: draft.system, ...cached }],
    messages: messagesOf(draft.entries),
    // Newer models hide their thinking unless asked, and the judge reads it.
    ...(reasons(model) && {
      thinking: {
        type: "adaptive",
        display: "summarized",
        ...(unbinds && { block_binding: { prefix_mismatch_behavior: "drop_block" } }),
      },
    }),
    ...(unbinds && { betas: [UNBINDING_BETA] }),
  };
  const client = await anthropicClient(env, model, temperature);
  const create = messageSender(model, client.beta.messages, body);
  const send = async (signal: AbortSignal): Promise<Message> => expectReply(Message, await create(signal));
  const reply = await sendMetered(env, { model, role: "agent", body, maxOutputTokens, send }, scope);
  return {
    ...readMessage(reply),
    parts: replayableBlocks(reply),
    outputTokens: readUsage(reply)?.outputTokens,
  };
};

/** The last cache mark writes this request, and the one before it reads the previous request. */
function messagesOf(entries: readonly Entry[]): Anthropic.Beta.BetaMessageParam[] {
  const marked = entries.filter(({ role }) => role !== "assistant").slice(-2);
  return entries.map((entry) => {
    if (entry.role === "assistant")
      return { role: "assistant", content: entry.parts as Anthropic.Beta.BetaContentBlockParam[] };
    const content: Anthropic.Beta.BetaContentBlockParam[] =
      entry.role === "user"
        ? [{ type: "text", text: entry.text }]
        : entry.results.map(({ callId, text, failed }) => ({
            type: "tool_result",
            tool_use_id: callId,
            content: text,
            ...(failed && { is_error: true }),
          }));
    if (marked.includes(entry)) Object.assign(content.at(-1) ?? {}, cached);
    return { role: "user", content };
  });
}
