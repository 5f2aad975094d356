import { z } from "zod";
import {
  NO_PARAMETERS,
  type Part,
  type ProgramSide,
  type SystemTurn,
  type Turn,
  textIn,
  translatable,
  withSystemFirst,
} from "../conversation.ts";
import type { ReplyReading } from "../exchange.ts";
import type { Completion } from "./completion.ts";

const ContentPart = z
  .object({
    text: z.string().optional(),
    refusal: z.string().default(""),
    image_url: z.object({ url: z.string() }).optional(),
    file: z.object({ file_data: z.string() }).optional(),
  })
  .transform(({ text, refusal, image_url, file }): Part => {
    if (image_url) return { type: "image", url: image_url.url };
    return file ? { type: "document", url: file.file_data } : { type: "text", text: text ?? refusal };
  });

const Message = z.object({
  role: z.enum(["system", "developer", "user", "assistant", "tool"]),
  content: z
    .preprocess((given) => (typeof given === "string" ? [{ text: given }] : given), z.array(ContentPart))
    .default([]),
  tool_call_id: z.string().default(""),
  tool_calls: z
    .array(z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) }))
    .default([]),
});

const Definition = z.object({
  name: z.string(),
  description: z.string().optional(),
  parameters: z.unknown().default(NO_PARAMETERS),
});

const Request = z.object({
  messages: z.array(Message),
  tools: z.array(z.object({ function: Definition.optional() })).default([]),
  tool_choice: z
    .union([
      z.enum(["auto", "none", "required"]),
      z.object({ function: z.object({ name: z.string() }) }).transform((choice) => choice.function),
    ])
    .optional(),
  parallel_tool_calls: z.boolean().optional(),
  response_format: z
    .object({ type: z.string(), json_schema: z.object({ schema: z.unknown() }).optional() })
    .optional(),
  reasoning_effort: z.string().optional(),
  temperature: z.number().optional(),
  top_p: z.number().optional(),
  stop: z.union([z.string().transform((one) => [one]), z.array(z.string())]).optional(),
  prompt_cache_key: z.unknown().optional(),
});

const finishReasons: Record<ReplyReading["finish"], string> = {
  complete: "stop",
  truncated: "length",
  unfinished: "length",
  refused: "stop",
  filtered: "content_filter",
};

export const programSide: ProgramSide<Completion> = {
  conversationOf(body, stripped) {
    const request = translatable(Request, body, stripped);
    if (request.response_format?.type === "json_object") stripped.note("response_format: json_object");
    return {
      ...withSystemFirst(request.messages.map(turnOf)),
      tools: request.tools.flatMap((tool) => tool.function ?? stripped.note("tools: custom") ?? []),
      toolChoice: request.tool_choice,
      parallelCalls: request.parallel_tool_calls,
      schema: request.response_format?.json_schema?.schema,
      effort: request.reasoning_effort,
      temperature: request.temperature,
      topP: request.top_p,
      stop: request.stop,
    };
  },

  replyOf({ text, thinking, toolCalls, finish }, { id, model, usage }) {
    const calls = toolCalls.map(({ id, ...called }) => ({ id, type: "function", function: called }));
    const words = finish === "refused" ? { content: null, refusal: text } : { content: text, refusal: null };
    const message = {
      role: "assistant" as const,
      ...words,
      reasoning_content: thinking || undefined,
      tool_calls: calls.length > 0 ? calls : undefined,
    };
    return {
      id: `chatcmpl-${id}`,
      object: "chat.completion",
      created: Math.floor(Date.now() / 1000),
      model,
      choices: [
        { index: 0, message, finish_reason: calls.length > 0 ? "tool_calls" : finishReasons[finish] },
      ],
      usage: {
        prompt_tokens: usage.inputTokens,
        completion_tokens: usage.outputTokens,
        total_tokens: usage.inputTokens + usage.outputTokens,
        prompt_tokens_details: { cached_tokens: usage.cacheReadTokens },
      },
    };
  },
};

function turnOf({
  role,
  content: parts,
  tool_call_id,
  tool_calls,
}: z.infer<typeof Message>): Turn | SystemTurn {
  if (role === "tool") return { role, callId: tool_call_id, parts };
  if (role !== "assistant") return { role: role === "user" ? role : "system", parts };
  return { role, text: textIn(parts), calls: tool_calls.map((call) => ({ id: call.id, ...call.function })) };
}
