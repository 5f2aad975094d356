import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Memory, prefixesOf } from "./memory.ts";
import { demand } from "./wire.ts";

const TOOLSET = "computer_toolset_20260801";
const display = { name: z.literal("computer"), display_width_px: z.int(), display_height_px: z.int() };
export const Tool = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("computer_20250124"), ...display }),
  z.strictObject({ type: z.literal("computer_20251124"), ...display, enable_zoom: z.boolean().optional() }),
  z.strictObject({ type: z.literal(TOOLSET) }),
]);

const shown = {
  display: z.enum(["summarized", "omitted", "updates", "titles"]).optional(),
  block_binding: z.strictObject({ prefix_mismatch_behavior: z.enum(["error", "drop_block"]) }).optional(),
};
export const Thinking = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("enabled"), budget_tokens: z.int().min(1024), ...shown }),
  z.strictObject({ type: z.literal("adaptive"), ...shown }),
  z.strictObject({ type: z.enum(["disabled", "between_tools"]) }),
]);

const flags = {
  computer_20250124: "computer-use-2025-01-24",
  computer_20251124: "computer-use-2025-11-24",
  binding: "thinking-binding-controls-2026-08-01",
  interleaved: "interleaved-thinking-2025-05-14",
};
const before46 = /-4-[015]|-4-2025|claude-3/;
const after50 = /claude-[a-z]+-5-[1-9]/;

export const blocksOf = ({ content }) =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;
const patches = ({ width, height }) => Math.ceil(width / 28) * Math.ceil(height / 28);

/** The rules for a request with the computer tool. Gives its usage, and what its thinking is bound to. */
export function checkComputerUse(body, { provider, betas, images }, memory: Memory) {
  checkFeatures(body, provider, betas);
  checkCallsAnswered(body.messages);
  checkUnchanged(body.messages, memory);
  const [tool] = body.tools;
  const [first] = images;
  for (const image of images) {
    const [side, most] = /-4-[0-6]/.test(body.model) ? [1568, 1568] : [2576, 4784];
    demand(
      Math.max(image.width, image.height) <= side && patches(image) <= most,
      "The image would be shrunk",
    );
  }
  demand(
    tool.type === TOOLSET ||
      !first ||
      (first.width <= tool.display_width_px && first.height <= tool.display_height_px),
    "The screenshot is larger than the display",
  );

  const blocks = [...blocksOf({ content: body.system ?? [] }), ...body.messages.flatMap(blocksOf)];
  const unseen = images.values();
  const imageTokens = (block) =>
    [block, ...(Array.isArray(block.content) ? block.content : [])]
      .filter(({ type }) => type === "image")
      .reduce((sum) => sum + patches(unseen.next().value), 0);
  const prefixes = prefixesOf([
    { value: { model: body.model, tool }, extraTokens: tool.type === TOOLSET ? 4500 : 1200 },
    ...blocks.map((value) => ({ value, extraTokens: imageTokens(value) })),
  ]);
  const marks = JSON.stringify(body).split('"cache_control":').length - 1;
  demand(marks <= 4, `A maximum of 4 blocks with cache_control may be provided. Found ${marks}.`);
  if (after50.test(body.model) && body.thinking?.block_binding?.prefix_mismatch_behavior !== "drop_block") {
    for (const [index, { type, signature }] of blocks.entries()) {
      demand(
        type !== "thinking" || signature === prefixes[index].key,
        "The block is bound to a different conversation",
      );
    }
  }
  return {
    usage: memory.useCache(prefixes, { minTokens: 4096, lookBack: 20 }),
    signature: prefixes.at(-1).key,
  };
}

function checkFeatures({ model, tools: [tool], thinking, max_tokens }, provider, betas) {
  for (const beta of betas) demand(Object.values(flags).includes(beta), `Unexpected beta flag "${beta}"`);
  demand(tool.type === TOOLSET || betas.includes(flags[tool.type]), `${tool.type} needs its beta flag`);
  demand(!thinking?.block_binding || betas.includes(flags.binding), "block_binding needs its beta flag");
  const unsupported = {
    computer_20250124: after50.test(model),
    computer_20251124: /(haiku|sonnet)-4-5/.test(model) || (after50.test(model) && provider === "anthropic"),
    [TOOLSET]: /-4-[0-7]/.test(model),
  };
  demand(!unsupported[tool.type], `'${model}' does not support tool types: ${tool.type}`);
  demand(
    thinking?.type !== "adaptive" || !before46.test(model),
    "adaptive thinking is not supported on this model",
  );
  if (thinking?.type !== "enabled") return;
  demand(!after50.test(model), '"thinking.type.enabled" is not supported for this model');
  demand(max_tokens > thinking.budget_tokens, "`max_tokens` must be greater than `thinking.budget_tokens`");
}

export function checkCallsAnswered(messages) {
  let calls = [];
  for (const message of messages) {
    const blocks = blocksOf(message);
    const results = blocks.filter(({ type }) => type === "tool_result");
    demand(
      isDeepStrictEqual(results.map((result) => result.tool_use_id).sort(), calls.map(({ id }) => id).sort()),
      "Each `tool_use` block must have a corresponding `tool_result` block in the next message",
    );
    for (const [index, result] of results.entries()) {
      demand(blocks[index] === result, "`tool_result` blocks must come first in their message");
      demand(result.toolset_name === calls[index].toolset_name, "toolset_name must be that of the call");
      demand(
        !result.is_error || blocksOf(result).every(({ type }) => type === "text"),
        "all content must be type `text` if `is_error` is true",
      );
    }
    calls = blocks.filter(({ type }) => type === "tool_use");
  }
  demand(calls.length === 0, "`tool_use` ids were found without `tool_result` blocks");
}

function checkUnchanged(messages, memory: Memory) {
  for (const blocks of messages.map(blocksOf)) {
    const call = blocks.find(({ type }) => type === "tool_use");
    if (!call) continue;
    const issued = memory.replies.get(call.id) ?? [];
    demand(
      isDeepStrictEqual(blocks.slice(-issued.length), issued),
      "`thinking` blocks and calls must remain as they were in the original response",
    );
  }
}

/** Writes `{action, ...fields}` as the request's version of the tool would. */
export function computerContent(
  { text, thinking = "Let me look.", actions = [] },
  { body, signature },
  memory: Memory,
) {
  const calls = actions.map(({ action, ...input }) => ({
    type: "tool_use",
    id: memory.newId("toolu"),
    ...(body.tools[0].type === TOOLSET
      ? { name: action, toolset_name: "computer", input }
      : { name: "computer", input: { action, ...input } }),
  }));
  const thinks = ["enabled", "adaptive"].includes(body.thinking?.type);
  const content = [
    ...(thinks ? [{ type: "thinking", thinking, signature }] : []),
    ...(text ? [{ type: "text", text }] : []),
    ...calls,
  ];
  if (calls.length > 0) memory.replies.set(calls[0].id, content);
  return content;
}
