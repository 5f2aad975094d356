import { isObject, type JsonObject } from "@mishap/runtime/json-in";
import {
  byType,
  contentOf,
  fields,
  isInlineImage,
  jsonSchema,
  listOf,
  NOT_INLINE,
  oneOf,
  onlyDefault,
  opaque,
  plain,
  provided,
  type Sieve,
  type Stripped,
  storedByProvider,
  textOr,
  unsent,
} from "../sieve.ts";

// An hour's cache costs more than the price that a request is metered at.
const cache_control = fields("type", { ttl: oneOf("5m"), scope: unsent });
const cached = (names: string, others: Record<string, Sieve> = {}): Sieve =>
  fields(`type ${names}`, { cache_control, ...others });

const isInline = ({ source }: JsonObject): boolean => isObject(source);
const inlineData = fields("type media_type data");
const imageData = provided(
  ({ media_type }) => isInlineImage(`data:${media_type};base64,`),
  NOT_INLINE,
  inlineData,
);

const pdfData = provided(({ media_type }) => media_type === "application/pdf", NOT_INLINE, inlineData);

const text = cached("text", { citations: unsent });
const image = provided(isInline, NOT_INLINE, cached("", { source: byType({ base64: imageData }) }));
const document = provided(
  isInline,
  NOT_INLINE,
  cached("title context", {
    source: byType({
      base64: pdfData,
      text: inlineData,
      content: fields("type", { content: contentOf(byType({ text, image })) }),
    }),
  }),
);

/** Those that the program runs itself. */
const tool = byType(
  {
    custom: cached("name description strict defer_loading", {
      input_schema: jsonSchema,
      input_examples: opaque,
      eager_input_streaming: unsent,
    }),
    "bash_20250124 memory_20250818 text_editor_20250124 text_editor_20250429 text_editor_20250728":
      cached("name max_characters"),
  },
  "custom",
);
const changedTool = byType({
  tool_reference: fields("type name"),
  tool_definition: provided(
    ({ definition }) => isObject(definition),
    "a hosted tool",
    fields("type", { definition: tool }),
  ),
});

const block = byType({
  text,
  image,
  document,
  thinking: fields("type thinking signature"),
  redacted_thinking: fields("type data"),
  tool_use: cached("id name", { input: opaque, caller: unsent }),
  tool_result: cached("tool_use_id is_error", {
    content: contentOf(byType({ text, image, document, tool_reference: cached("tool_name") })),
  }),
  "tool_addition tool_removal": provided(
    (change) => isObject(change.tool),
    "a hosted tool",
    cached("", { tool: changedTool }),
  ),
});

const amount = fields("type value");
const format = fields("type", { schema: jsonSchema });
const output_config = fields("effort", { format, task_budget: fields("type total remaining") });

export const allowedRequest: Sieve = fields("max_tokens temperature top_p top_k", {
  model: unsent,
  stream: unsent,
  metadata: unsent,
  system: contentOf(byType({ text })),
  messages: listOf(fields("role clear_at", { content: contentOf(block), output_config })),
  tools: listOf(tool),
  tool_choice: fields("type name disable_parallel_tool_use"),
  thinking: fields("type budget_tokens display", { block_binding: fields("prefix_mismatch_behavior") }),
  stop_sequences: listOf(plain),
  output_config,
  output_format: format,
  cache_control,
  context_management: fields("", {
    // Not compaction, whose tokens a reply's usage leaves out.
    edits: listOf(
      byType({
        "clear_thinking_20251015 clear_tool_uses_20250919": fields("type", {
          keep: textOr(amount),
          trigger: amount,
          clear_at_least: amount,
          exclude_tools: listOf(plain),
          clear_tool_inputs: opaque,
        }),
      }),
    ),
  }),
  service_tier: onlyDefault("auto"),
  speed: onlyDefault("standard"),
  thread: storedByProvider,
});

/** By name, whatever their date. Each changes only how the model reads or writes. */
const knownBetas = new Set([
  "advanced-tool-use",
  "claude-code",
  "context-1m",
  "context-management",
  "effort",
  "fine-grained-tool-streaming",
  "inline-tools",
  "interleaved-thinking",
  "mid-conversation-output-config",
  "mid-conversation-system",
  "mid-conversation-system-clear-at",
  "mid-conversation-tool-changes",
  "model-context-window-exceeded",
  "output-128k",
  "per-turn-control",
  "prompt-caching",
  "prompt-caching-scope",
  "redact-thinking",
  "structured-outputs",
  "task-budgets",
  "thinking-binding-controls",
  "thinking-display-titles",
  "thinking-display-updates",
  "thinking-token-count",
  "token-counting",
  "token-efficient-tools",
  "tool-search-tool",
]);

export function betaName(beta: string): string | undefined {
  return /^(.+)-\d{4}-?\d\d-?\d\d$/.exec(beta)?.[1];
}

export function allowedBetas(header: string, stripped: Stripped): string[] {
  const betas = new Set(header.match(/[^,\s]+/g));
  return [...betas].filter(
    (beta) => knownBetas.has(betaName(beta) ?? "") || stripped.note(`anthropic-beta: ${beta}`),
  );
}
