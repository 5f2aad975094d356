import { objectIn } from "@mishap/runtime/json-in";
import type OpenAI from "openai";
import { dropsTools } from "../apis/drops-tools.ts";
import { openAiClient } from "../clients/openai-client.ts";
import { type Completion, expectOneChoice, readCompletion } from "../gateway/chat/completion.ts";
import { parseModel } from "../parse-model.ts";
import { readUsage } from "../sending/read-usage.ts";
import { sendMetered } from "../sending/send-metered.ts";
import type { ToolApi } from "./tool-api.ts";
import type { Entry } from "./tool-history.ts";

type Reply = NonNullable<Completion["choices"][0]["message"]>;

/** Chat Completions, which all other providers speak. */
export const chatTools: ToolApi = async (env, draft, scope) => {
  const { model, maxOutputTokens } = draft;
  const client = await openAiClient(env, model);
  const tools = draft.tools.map((tool) => ({ type: "function" as const, function: tool }));
  const body: OpenAI.ChatCompletionCreateParamsNonStreaming = {
    model: parseModel(model).name,
    messages: [{ role: "system", content: draft.system }, ...draft.entries.flatMap(messagesOf)],
    tools,
    [draft.tokenParameter]: maxOutputTokens,
    reasoning_effort: draft.effort,
    temperature: draft.temperature,
  };
  const send = async (signal: AbortSignal): Promise<Completion> =>
    expectOneChoice(await client.chat.completions.create(body, { signal }));
  const completion = await sendMetered(env, { model, role: "agent", body, maxOutputTokens, send }, scope);
  const [{ message }] = completion.choices;
  const outputTokens = readUsage(completion)?.outputTokens;
  const reading = readCompletion(completion);
  const hasCalled = reading.toolCalls.length > 0 || draft.entries.some(({ role }) => role === "tool");
  return {
    ...reading,
    toolsDropped: !hasCalled && (await dropsTools(client, { model: body.model, tools }, completion, scope)),
    parts: message ? [replayable(message)] : [],
    outputTokens,
  };
};

/**
 * A server wants back what it added: Gemini its thought signatures in `extra_content`, DeepSeek and Kimi their
 * `reasoning_content`, and OpenRouter its `reasoning_details`. Some refuse their own empty fields.
 */
function replayable({ content, tool_calls: calls, ...added }: Reply): object {
  const filled = Object.entries(added).filter(([, value]) => value != null && !isEmptyList(value));
  // vLLM and llama.cpp parse the arguments of earlier calls, and refuse a request in which any is broken.
  const mended = calls?.map((call) =>
    call.function && !objectIn(call.function.arguments)
      ? { ...call, function: { ...call.function, arguments: "{}" } }
      : call,
  );
  return {
    ...Object.fromEntries(filled),
    content: content ?? null,
    ...(mended?.length && { tool_calls: mended }),
  };
}

function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}

function messagesOf(entry: Entry): OpenAI.ChatCompletionMessageParam[] {
  if (entry.role === "user") return [{ role: "user", content: entry.text }];
  if (entry.role === "assistant") return entry.parts as OpenAI.ChatCompletionMessageParam[];
  return entry.results.map(({ callId, text }) => ({ role: "tool", tool_call_id: callId, content: text }));
}
