import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { chatCompletions } from "./chat-completions.ts";
import { checkAnswered, issueCalls, outputText, ToolName } from "./function-calls.ts";
import { type Memory, prefixesOf } from "./memory.ts";
import { readDataUrl } from "./read-image.ts";
import { demand, type FakeApi, parseBody, usageOf, viewOf } from "./wire.ts";

const detail = z.enum(["auto", "low", "high", "original"]);
const Part = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("input_text"), text: z.string() }),
  z.strictObject({ type: z.literal("input_image"), image_url: z.string(), detail: detail.optional() }),
]);
const parts = z.union([z.string(), z.array(Part)]);
const Item = z.union([
  z.strictObject({ role: z.enum(["user", "developer", "system"]), content: parts }),
  z.looseObject({
    type: z.enum(["function_call", "custom_tool_call"]),
    call_id: z.string(),
    name: z.string(),
  }),
  z.looseObject({
    type: z.enum(["function_call_output", "custom_tool_call_output"]),
    call_id: z.string(),
    output: parts,
  }),
  z.strictObject({
    type: z.literal("computer_call_output"),
    call_id: z.string(),
    output: z.strictObject({
      type: z.literal("computer_screenshot"),
      image_url: z.string(),
      detail: detail.optional(),
    }),
    acknowledged_safety_checks: z.array(z.looseObject({ id: z.string() })).optional(),
  }),
  z.looseObject({ type: z.literal("computer_call"), id: z.string() }),
  z.looseObject({
    type: z.enum([
      "reasoning",
      "message",
      "compaction",
      "compaction_trigger",
      "agent_message",
      "additional_tools",
    ]),
  }),
]);

const OwnTool = z.union([
  z.looseObject({ type: z.enum(["function", "custom", "namespace"]), name: ToolName }),
  z.looseObject({ type: z.literal("tool_search"), execution: z.literal("client") }),
]);

const Body = z.strictObject({
  model: z.string().min(1),
  input: z.array(Item).min(1),
  instructions: z.string().optional(),
  tools: z
    .tuple([
      z.discriminatedUnion("type", [
        z.strictObject({ type: z.literal("computer") }),
        z.strictObject({
          type: z.literal("computer_use_preview"),
          display_width: z.int(),
          display_height: z.int(),
          environment: z.enum(["windows", "mac", "linux", "ubuntu", "browser"]),
        }),
      ]),
    ])
    .or(z.array(OwnTool))
    .default([]),
  tool_choice: z.union([z.enum(["auto", "none", "required"]), z.looseObject({})]).optional(),
  parallel_tool_calls: z.boolean().optional(),
  prompt_cache_key: z.string().optional(),
  text: z.looseObject({}).optional(),
  stream: z.literal(false).optional(),
  temperature: z.number().min(0).max(2).optional(),
  max_output_tokens: z.int().min(16).optional(),
  reasoning: z
    .strictObject({
      summary: z.enum(["auto", "concise", "detailed"]).optional(),
      effort: z.string().optional(),
      context: z.string().optional(),
    })
    .nullish(),
  truncation: z.enum(["auto", "disabled"]).optional(),
  store: z.boolean().optional(),
  include: z.array(z.literal("reasoning.encrypted_content")).optional(),
});

function checkCallsAnswered({ input, store }, memory: Memory) {
  const ids = (checks = []) => checks.map(({ id }) => id);
  for (const [index, item] of input.entries()) {
    demand(
      item.type !== "reasoning" || store !== false || item.encrypted_content,
      `Item with id '${item.id}' not found`,
    );
    if (item.type === "computer_call_output") {
      const isAsked = input.some(({ type, call_id }) => type === "computer_call" && call_id === item.call_id);
      demand(isAsked, `No tool call found for computer call with call_id ${item.call_id}`);
    }
    if (item.type !== "computer_call") continue;
    const issued = memory.replies.get(item.call_id) ?? [];
    demand(
      isDeepStrictEqual(input.slice(index + 1 - issued.length, index + 1), issued) && issued.length > 0,
      `Item '${item.id}' of type 'computer_call' was provided without its 'reasoning' item, or changed`,
    );
    const answer = input.slice(index + 1).find(({ call_id }) => call_id === item.call_id);
    demand(answer, `No tool output found for computer call ${item.call_id}`);
    demand(
      isDeepStrictEqual(ids(answer.acknowledged_safety_checks), ids(item.pending_safety_checks)),
      "Computer tool has unacknowledged safety check",
    );
  }
}

const isCall = ({ type }) => type === "function_call" || type === "custom_tool_call";
const namesOf = (tools) => tools.flatMap((tool) => (tool.tools ? namesOf(tool.tools) : (tool.name ?? [])));
const offeredIn = ({ tools = [], input }) => [...tools, ...input.flatMap((item) => item.tools ?? [])];

function readFunctions(body) {
  const toolResults = body.input
    .filter(({ type }) => type === "function_call_output" || type === "custom_tool_call_output")
    .map((item) => ({ callId: item.call_id, output: outputText(item.output) }));
  checkAnswered(
    body.input.filter(isCall).map((item) => item.call_id),
    toolResults,
  );
  return { tools: namesOf(offeredIn(body)), toolResults };
}

function callItems(outcome, body, memory: Memory) {
  const offered = offeredIn(body).flatMap((tool) => tool.tools ?? tool);
  return issueCalls(outcome, memory).map(({ id, name, namespace, text }) => ({
    ...(offered.some((tool) => tool.type === "custom" && tool.name === name)
      ? { type: "custom_tool_call", id: memory.newId("ctc"), input: text }
      : { type: "function_call", id: memory.newId("fc"), arguments: text }),
    call_id: id,
    name,
    namespace,
    status: "completed",
  }));
}

async function readItem({ role = "user", type = "message", content, output }) {
  const parts = [content ?? [], output ?? []]
    .flat()
    .map((part) => (typeof part === "string" ? { text: part } : part));
  return {
    role: type === "reasoning" || type.endsWith("_call") ? "assistant" : role,
    text: parts.flatMap((part) => part.text ?? []).join("\n"),
    images: await Promise.all(parts.flatMap((part) => (part.image_url ? readDataUrl(part.image_url) : []))),
  };
}

function outputOf(outcome, { body }, memory: Memory) {
  const { kind, text, thinking = "Let me look.", actions, safetyChecks = [] } = outcome;
  const reasoning = {
    type: "reasoning",
    id: memory.newId("rs"),
    summary: thinking && body.reasoning?.summary ? [{ type: "summary_text", text: thinking }] : [],
    ...(body.include?.length > 0 && { encrypted_content: memory.newId("sealed") }),
  };
  const part =
    kind === "refusal" ? { type: "refusal", refusal: text } : { type: "output_text", text, annotations: [] };
  const message = {
    type: "message",
    id: memory.newId("msg"),
    role: "assistant",
    status: "completed",
    content: [part],
  };
  // With nothing stored, reasoning that is not sealed cannot be sent back.
  const reasons = body.store !== false || reasoning.encrypted_content;
  const output = [...(reasons ? [reasoning] : []), ...(text ? [message] : [])];
  if (!actions) return [...output, ...callItems(outcome, body, memory)];

  const batches = body.tools[0].type === "computer";
  demand(batches || actions.length === 1, "The test scripted a batch, which the preview tool never sends");
  const call = {
    type: "computer_call",
    id: memory.newId("cu"),
    call_id: memory.newId("call"),
    status: "completed",
    pending_safety_checks: safetyChecks,
    ...(batches ? { actions } : { action: actions[0] }),
  };
  memory.replies.set(call.call_id, [...output, call]);
  return [...output, call];
}

const imageTokens = ({ width, height }) => Math.ceil(1.2 * Math.ceil(width / 32) * Math.ceil(height / 32));
const incompleteReasons = { truncation: "max_output_tokens", filtered: "content_filter" };

export const responses: FakeApi = {
  path: /\/responses(\/compact)?$/,

  async read({ provider, body: sent, bytes }, memory) {
    const body = parseBody(Body, sent);
    const { model, tools, instructions } = body;
    const isPreview = tools[0]?.type === "computer_use_preview";
    demand(
      provider === "azure" || isPreview === model.startsWith("computer-use-preview"),
      `Tool '${tools[0]?.type}' is not supported with ${model}`,
    );
    demand(
      !isPreview || body.truncation === "auto",
      "The computer-use-preview model requires truncation: auto",
    );
    checkCallsAnswered(body, memory);
    const items = await Promise.all(body.input.map(readItem));
    const view = viewOf([{ role: "system", text: instructions ?? "", images: [] }, ...items]);
    demand(view.images.length <= (provider === "azure" ? 50 : 500), "Too many images in request");
    demand(bytes <= 50e6, "Request entity too large", 413);

    const prefixes = prefixesOf([
      { value: { model, tools, instructions }, extraTokens: 1000 },
      ...body.input.map((value, index) => ({
        value,
        extraTokens: items[index].images.reduce((sum, image) => sum + imageTokens(image), 0),
      })),
    ]);
    // The cache needs no marks: it holds each request whole.
    prefixes.at(-1).marked = true;
    const usage = memory.useCache(prefixes, { minTokens: 1024, lookBack: Number.POSITIVE_INFINITY });
    return { ...view, ...readFunctions(body), model, usage: { ...usage, cacheWriteTokens: 0 } };
  },

  replyBody(outcome, request, memory) {
    const usage = usageOf(outcome, request);
    const reason = outcome.stopReason ?? incompleteReasons[outcome.kind];
    return {
      id: memory.newId("resp"),
      object: "response",
      model: request.model,
      created_at: 1_700_000_000,
      status: reason ? "incomplete" : "completed",
      incomplete_details: reason ? { reason } : null,
      error: null,
      output: outputOf(outcome, request, memory),
      usage: {
        input_tokens: usage.inputTokens,
        input_tokens_details: { cached_tokens: usage.cacheReadTokens },
        output_tokens: usage.outputTokens,
        output_tokens_details: { reasoning_tokens: usage.reasoningTokens },
        total_tokens: usage.inputTokens + usage.outputTokens,
      },
    };
  },

  errorBody: chatCompletions.errorBody,
};
