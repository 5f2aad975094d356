import { z } from "zod";
import { checkSchema } from "./check-schema.ts";
import {
  blocksOf,
  checkCallsAnswered,
  checkComputerUse,
  computerContent,
  Thinking,
  Tool,
} from "./claude-computer.ts";
import { issueCalls, outputText, ToolName } from "./function-calls.ts";
import { readImage } from "./read-image.ts";
import { demand, type FakeApi, parseBody, usageOf, viewOf } from "./wire.ts";

const cache_control = z
  .strictObject({ type: z.literal("ephemeral"), ttl: z.enum(["5m", "1h"]).optional() })
  .optional();
const words = z.string().regex(/\S/, "text content blocks must contain non-whitespace text");
const Text = z.strictObject({ type: z.literal("text"), text: words, cache_control });
const Image = z.strictObject({
  type: z.literal("image"),
  source: z.strictObject({
    type: z.literal("base64"),
    media_type: z.string(),
    data: z.string().max(5 * 2 ** 20, "image exceeds 5 MB maximum"),
  }),
  cache_control,
});
const Document = z.looseObject({
  type: z.literal("document"),
  source: z.looseObject({ type: z.enum(["base64", "text", "content"]) }),
});
const content = (block) => z.union([words, z.array(block).min(1)]);
const ToolReference = z.strictObject({ type: z.literal("tool_reference"), tool_name: z.string() });
const ToolResult = z.strictObject({
  type: z.literal("tool_result"),
  tool_use_id: z.string(),
  content: z
    .union([z.string(), z.array(z.discriminatedUnion("type", [Text, Image, Document, ToolReference]))])
    .optional(),
  is_error: z.boolean().optional(),
  toolset_name: z.string().optional(),
  cache_control,
});
const ToolUse = z.looseObject({ type: z.literal("tool_use"), id: z.string() });
const Thought = z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() });
const FunctionTool = z.strictObject({
  type: z.literal("custom").optional(),
  name: ToolName,
  description: z.string().optional(),
  input_schema: z.looseObject({ type: z.literal("object") }),
  strict: z.boolean().optional(),
  defer_loading: z.boolean().optional(),
  eager_input_streaming: z.boolean().optional(),
  cache_control,
});

const Body = z.strictObject({
  model: z.string().min(1),
  max_tokens: z.int().min(1),
  temperature: z.number().min(0).max(1).optional(),
  system: content(Text).optional(),
  messages: z
    .array(
      z.discriminatedUnion("role", [
        z.strictObject({
          role: z.literal("user"),
          content: content(z.discriminatedUnion("type", [Text, Image, Document, ToolResult])),
        }),
        z.strictObject({
          role: z.literal("assistant"),
          content: content(z.discriminatedUnion("type", [Text, Thought, ToolUse])),
        }),
        z.looseObject({ role: z.literal("system") }),
      ]),
    )
    .min(1),
  output_config: z
    .strictObject({
      format: z.strictObject({ type: z.literal("json_schema"), schema: z.looseObject({}) }).optional(),
      effort: z.enum(["low", "medium", "high", "xhigh", "max"]).optional(),
    })
    .optional(),
  tools: z.union([z.tuple([Tool]), z.array(FunctionTool)]).optional(),
  tool_choice: z.looseObject({ type: z.enum(["auto", "any", "tool", "none"]) }).optional(),
  metadata: z.strictObject({ user_id: z.string() }).optional(),
  context_management: z.strictObject({ edits: z.array(z.looseObject({ type: z.string() })) }).optional(),
  stop_sequences: z.array(z.string()).optional(),
  cache_control,
  thinking: Thinking.optional(),
  stream: z.boolean().optional(),
});

/** Bedrock takes the model in the path, and the version in the body. */
function withoutBedrockEnvelope(path: string, { anthropic_version, anthropic_beta, ...body }) {
  demand(/^(bedrock-)?\d{4}-\d\d-\d\d$/.test(anthropic_version), "anthropic_version: Field required");
  demand(
    anthropic_version === "bedrock-2023-05-31" || !/claude-(3|[a-z]+-4-([0-6]\b|20))/.test(path),
    `Invalid API version: ${anthropic_version}`,
  );
  demand(!body.model, "model: Extra inputs are not permitted");
  return { ...body, model: decodeURIComponent(path.split("/")[2]) };
}

function checkSettings({ model, temperature = 1, thinking, output_config }) {
  demand(
    temperature === 1 || !/claude-[a-z]+-(4-[7-9]|[5-9])/.test(model),
    "`temperature` is deprecated for this model.",
  );
  demand(
    temperature === 1 || !thinking || thinking.type === "disabled",
    "`temperature` may only be set to 1 when thinking is enabled.",
  );
  demand(
    !output_config?.effort || !/(haiku|sonnet)-4-5/.test(model),
    "This model does not support the effort parameter.",
  );
}

const usesComputer = ({ tools }) => tools?.[0]?.type?.startsWith("computer");

function readFunctions({ tools = [], messages }) {
  checkCallsAnswered(messages);
  const results = messages.flatMap(blocksOf).filter(({ type }) => type === "tool_result");
  return {
    tools: tools.map(({ name }) => name),
    toolResults: results.map((block) => ({ callId: block.tool_use_id, output: outputText(block.content) })),
  };
}

function plainContent(outcome, memory) {
  const { text, thinking } = outcome;
  return [
    ...(thinking ? [{ type: "thinking", thinking, signature: memory.newId("signature") }] : []),
    ...(text ? [{ type: "text", text }] : []),
    ...issueCalls(outcome, memory, "toolu").map(({ id, name, input }) => ({
      type: "tool_use",
      id,
      name,
      input,
    })),
  ];
}

async function readMessage({ role, content = [] }) {
  const blocks = blocksOf({ content }).flatMap((block) => (block.content ? blocksOf(block) : block));
  const sources = blocks.flatMap((block) => (block.type === "image" ? block.source : []));
  return {
    role,
    text: blocks.flatMap((block) => block.text ?? []).join("\n"),
    images: await Promise.all(sources.map((source) => readImage(source.media_type, source.data))),
  };
}

const stopReasons = {
  answer: "end_turn",
  actions: "tool_use",
  calls: "tool_use",
  refusal: "refusal",
  truncation: "max_tokens",
  filtered: "refusal",
};
const errorTypes = {
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  500: "api_error",
  529: "overloaded_error",
};

export const anthropicMessages: FakeApi = {
  path: /^\/v1\/messages$|^\/model\/[^/]+\/invoke$/,

  async read({ provider, path, headers, body: sent, bytes }, memory) {
    const body = parseBody(Body, provider === "bedrock" ? withoutBedrockEnvelope(path, sent) : sent);
    const { model, max_tokens, messages } = body;
    demand(
      bytes <= (provider === "bedrock" ? 20e6 : 32e6),
      "Request exceeds the maximum allowed number of bytes",
      413,
    );
    const most = /-4-5/.test(model) ? 64_000 : 128_000;
    demand(
      max_tokens <= most,
      `max_tokens: ${max_tokens} > ${most}, which is the maximum allowed number of output tokens for ${model}`,
    );
    checkSettings(body);
    const version = sent.anthropic_version ?? headers["anthropic-version"];
    demand(
      body.temperature === undefined || version.includes("2023-"),
      "temperature: Extra inputs are not permitted",
    );
    demand(messages[0].role === "user", 'messages: first message must use the "user" role');
    // With a tool, a paused turn is sent back to be continued.
    demand(
      body.tools || messages.at(-1).role !== "assistant",
      "The conversation must end with a user message",
    );
    const schema = body.output_config?.format?.schema;
    if (schema) checkSchema(schema, "anthropic");

    const system = body.system ? [{ role: "system", content: body.system }] : [];
    const view = viewOf(await Promise.all([...system, ...messages].map(readMessage)));
    demand(view.images.length <= 100, "Too much media: more than 100 images");
    const longestSide = view.images.length > 20 ? 2000 : 8000;
    for (const { width, height } of view.images) {
      demand(
        Math.max(width, height) <= longestSide,
        `At least one of the image dimensions exceed max allowed size: ${longestSide} pixels`,
      );
    }
    const betas = sent.anthropic_beta ?? headers["anthropic-beta"]?.split(",") ?? [];
    const toolUse = usesComputer(body)
      ? checkComputerUse(body, { provider, betas, images: view.images }, memory)
      : readFunctions(body);
    return { ...view, model, schemaName: schema?.title, schema, ...toolUse };
  },

  replyBody(outcome, request, memory) {
    const usage = usageOf(outcome, request);
    return {
      id: memory.newId("msg"),
      type: "message",
      role: "assistant",
      model: request.model,
      content: usesComputer(request.body)
        ? computerContent(outcome, request, memory)
        : plainContent(outcome, memory),
      stop_reason: outcome.stopReason ?? stopReasons[outcome.kind],
      stop_sequence: null,
      stop_details: outcome.category
        ? { type: "refusal", category: outcome.category, explanation: null }
        : null,
      usage:
        outcome.usage === null
          ? undefined
          : {
              input_tokens: usage.inputTokens - usage.cacheReadTokens - usage.cacheWriteTokens,
              cache_read_input_tokens: usage.cacheReadTokens,
              cache_creation_input_tokens: usage.cacheWriteTokens,
              output_tokens: usage.outputTokens,
              output_tokens_details: { thinking_tokens: usage.reasoningTokens },
            },
    };
  },

  errorBody({ status, message }, provider) {
    if (provider === "bedrock") return { message };
    return { type: "error", error: { type: errorTypes[status] ?? "invalid_request_error", message } };
  },
};
