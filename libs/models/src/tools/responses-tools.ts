import type OpenAI from "openai";
import { withConcessions } from "../apis/with-concessions.ts";
import { openAiClient } from "../clients/openai-client.ts";
import { Response, readResponse, replayableItems } from "../gateway/responses/response.ts";
import { reasons } from "../model-traits.ts";
import { parseModel } from "../parse-model.ts";
import { expectReply } from "../sending/expect-reply.ts";
import { readUsage } from "../sending/read-usage.ts";
import { sendMetered } from "../sending/send-metered.ts";
import type { ToolApi } from "./tool-api.ts";
import type { Entry } from "./tool-history.ts";

/** OpenAI's Responses API, on which a model's reasoning lasts from one call to the next. */
export const responsesTools: ToolApi = async (env, draft, scope) => {
  const { model, effort, maxOutputTokens } = draft;
  const client = await openAiClient(env, model);
  const thinks = reasons({ model, effort });
  return withConcessions(client, model, async (concessions) => {
    const summary = thinks && concessions.reasoningSummary !== false ? "auto" : undefined;
    const body: OpenAI.Responses.ResponseCreateParamsNonStreaming = {
      model: parseModel(model).name,
      instructions: draft.system,
      tools: draft.tools.map((tool) => ({ type: "function", ...tool, strict: false })),
      input: draft.entries.flatMap(itemsOf),
      max_output_tokens: maxOutputTokens,
      temperature: draft.temperature,
      reasoning: (summary ?? effort) && { summary, effort },
      // The reasoning travels with the conversation, so accounts that retain no data work too.
      store: concessions.store ?? false,
      ...(thinks && { include: ["reasoning.encrypted_content"] }),
    };
    const send = async (signal: AbortSignal): Promise<Response> =>
      expectReply(Response, await client.responses.create(body, { signal }));
    const reply = await sendMetered(env, { model, role: "agent", body, maxOutputTokens, send }, scope);
    const reading = readResponse(reply);
    const isAside =
      reading.toolCalls.length === 0 && reply.output.findLast(isMessage)?.phase === "commentary";
    return {
      ...reading,
      ...(isAside && reading.finish === "complete" && { finish: "unfinished", cause: "commentary alone" }),
      parts: replayableItems(reply),
      outputTokens: readUsage(reply)?.outputTokens,
      settings: { ...concessions },
    };
  });
};

function isMessage({ type }: { type: string }): boolean {
  return type === "message";
}

function itemsOf(entry: Entry): OpenAI.Responses.ResponseInput {
  if (entry.role === "user") return [{ role: "user", content: entry.text }];
  if (entry.role === "assistant") return entry.parts as OpenAI.Responses.ResponseInput;
  return entry.results.map(({ callId, text }) => ({
    type: "function_call_output",
    call_id: callId,
    output: text,
  }));
}
