import { z } from "zod";
import { checkSchema } from "./check-schema.ts";
import { checkAnswered, issueCalls, outputText, ToolName } from "./function-calls.ts";
import { readDataUrl } from "./read-image.ts";
import { demand, type FakeApi, parseBody, usageOf, viewOf } from "./wire.ts";

const Text = z.strictObject({ type: z.literal("text"), text: z.string() });
const Image = z.strictObject({
  type: z.literal("image_url"),
  image_url: z.strictObject({ url: z.string(), detail: z.enum(["auto", "low", "high"]).optional() }),
});
const content = (part) => z.union([z.string(), z.array(part).min(1)]);
const Call = z.looseObject({
  id: z.string(),
  type: z.literal("function"),
  function: z.looseObject({ name: z.string(), arguments: z.string() }),
});
const FunctionTool = z.strictObject({
  type: z.literal("function"),
  function: z.strictObject({
    name: ToolName,
    description: z.string().optional(),
    parameters: z.looseObject({}).optional(),
    strict: z.boolean().optional(),
  }),
});

const Body = z.strictObject({
  model: z.string().min(1),
  messages: z
    .array(
      z.discriminatedUnion("role", [
        z.strictObject({ role: z.enum(["system", "developer"]), content: content(Text) }),
        // Servers take back whatever else they put in a reply.
        z.looseObject({
          role: z.literal("assistant"),
          content: content(Text).nullish(),
          tool_calls: z.array(Call).min(1).nullish(),
        }),
        z.strictObject({ role: z.literal("tool"), tool_call_id: z.string(), content: content(Text) }),
        z.strictObject({ role: z.literal("user"), content: content(z.union([Text, Image])) }),
      ]),
    )
    .min(1),
  max_tokens: z.int().min(1).optional(),
  max_completion_tokens: z.int().min(1).optional(),
  reasoning_effort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).optional(),
  temperature: z.number().min(0).max(2).optional(),
  top_p: z.number().min(0).max(1).optional(),
  stream: z.literal(false).optional(),
  tools: z.array(FunctionTool).min(1).optional(),
  tool_choice: z.union([z.enum(["auto", "none", "required"]), z.looseObject({})]).optional(),
  parallel_tool_calls: z.boolean().optional(),
  stop: z.union([z.string(), z.array(z.string())]).optional(),
  response_format: z
    .discriminatedUnion("type", [
      z.strictObject({ type: z.enum(["text", "json_object"]) }),
      z.strictObject({
        type: z.literal("json_schema"),
        json_schema: z.strictObject({
          name: z.string().regex(/^[\w-]{1,64}$/),
          strict: z.boolean().optional(),
          schema: z.looseObject({}),
        }),
      }),
    ])
    .optional(),
});

function checkOpenAiModel({
  model,
  max_tokens,
  max_completion_tokens,
  reasoning_effort,
  temperature = 1,
  top_p,
}) {
  demand(
    !reasoning_effort || !/^gpt-4/.test(model),
    "Unrecognized request argument supplied: reasoning_effort",
  );
  if (/^(o\d|gpt-[5-9](?!-chat))/.test(model)) {
    const effort = reasoning_effort ?? (/^gpt-5\.[1-4]/.test(model) ? "none" : "medium");
    demand(
      !max_tokens,
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    );
    demand(
      temperature === 1 || effort === "none",
      `Unsupported value: 'temperature' does not support ${temperature} with this model.`,
    );
    demand(
      top_p === undefined || effort === "none",
      "Unsupported parameter: 'top_p' is not supported with this model.",
    );
  }
  const most = /^gpt-4o/.test(model) ? 16_384 : /^gpt-4\.1/.test(model) ? 32_768 : 128_000;
  const asked = max_completion_tokens ?? max_tokens ?? 0;
  demand(
    asked <= most,
    `max_tokens is too large: ${asked}. This model supports at most ${most} completion tokens, whereas you provided ${asked}.`,
  );
}

function readFunctions({ tools = [], messages }) {
  const toolResults = messages
    .filter(({ role }) => role === "tool")
    .map((message) => ({ callId: message.tool_call_id, output: outputText(message.content) }));
  checkAnswered(
    messages.flatMap((message) => message.tool_calls ?? []).map(({ id }) => id),
    toolResults,
  );
  return { tools: tools.map((tool) => tool.function.name), toolResults };
}

async function readMessage({ role, content }) {
  const parts = typeof content === "string" ? [{ text: content }] : (content ?? []);
  return {
    role,
    text: parts.flatMap((part) => part.text ?? []).join("\n"),
    images: await Promise.all(
      parts.flatMap((part) => (part.image_url ? readDataUrl(part.image_url.url) : [])),
    ),
  };
}

const finishReasons = {
  answer: "stop",
  calls: "tool_calls",
  refusal: "stop",
  truncation: "length",
  filtered: "content_filter",
};

export const chatCompletions: FakeApi = {
  path: /\/chat\/completions$/,

  async read({ provider, body: sent, bytes }) {
    const body = parseBody(Body, sent);
    const format = body.response_format?.json_schema;
    if (format?.strict) checkSchema(format.schema, "openai");
    if (provider === "openai" || provider === "azure") checkOpenAiModel(body);
    const view = viewOf(await Promise.all(body.messages.map(readMessage)));
    if (provider === "vllm" && !body.tools) {
      const turns = view.messages.slice(view.messages[0].role === "system" ? 1 : 0);
      const alternate = turns.every(({ role }, index) => role === (index % 2 ? "assistant" : "user"));
      demand(alternate, "Conversation roles must alternate user/assistant/user/assistant/...");
    }
    demand(view.images.length <= (provider === "azure" ? 50 : 500), "Too many images in request");
    demand(bytes <= (provider === "google" ? 20e6 : 50e6), "Request entity too large", 413);
    return {
      ...view,
      ...readFunctions(body),
      model: body.model,
      schemaName: format?.name,
      schema: format?.schema,
    };
  },

  replyBody(outcome, request, memory) {
    const calls = issueCalls(outcome, memory).map(({ id, name, text }) => ({
      id,
      type: "function",
      function: { name, arguments: text },
    }));
    const usage = usageOf(outcome, request);
    const refused = outcome.kind === "refusal";
    return {
      id: "chatcmpl-fake",
      object: "chat.completion",
      created: 0,
      model: request.model,
      choices: [
        {
          index: 0,
          message: {
            role: "assistant",
            content: refused || (calls.length > 0 && !outcome.text) ? null : outcome.text,
            refusal: refused ? outcome.text : null,
            reasoning_content: outcome.thinking,
            tool_calls: calls.length > 0 ? calls : undefined,
          },
          finish_reason: outcome.stopReason ?? finishReasons[outcome.kind],
        },
      ],
      usage:
        outcome.usage === null
          ? undefined
          : {
              prompt_tokens: usage.inputTokens,
              completion_tokens: usage.outputTokens,
              total_tokens: usage.inputTokens + usage.outputTokens,
              prompt_tokens_details: {
                cached_tokens: usage.cacheReadTokens,
                cache_write_tokens: usage.cacheWriteTokens,
              },
              completion_tokens_details: { reasoning_tokens: usage.reasoningTokens },
            },
    };
  },

  errorBody({ status, message, code = null }, provider) {
    if (provider === "google") return [{ error: { code: status, message, status: code } }];
    return {
      error: { message, type: status < 500 ? "invalid_request_error" : "server_error", param: null, code },
    };
  },
};
