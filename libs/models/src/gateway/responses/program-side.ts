import { z } from "zod";
import {
  type Part,
  type ProgramSide,
  type SystemTurn,
  type Turn,
  textIn,
  translatable,
  withSystemFirst,
} from "../conversation.ts";
import type { ReplyReading } from "../exchange.ts";
import { BadRequest } from "../json.ts";
import { asFunctions, callItem, flatName, offeredTools, Tools } from "./offered-tools.ts";
import type { Response } from "./response.ts";

const text = z.string().optional();
const ContentPart = z
  .object({ text, refusal: text, encrypted_content: text, image_url: text, file_data: text })
  .transform(({ image_url, file_data, ...said }): Part => {
    if (image_url) return { type: "image", url: image_url };
    if (file_data) return { type: "document", url: file_data };
    // What Codex's agents tell each other. No provider has sealed it, so it is plain.
    return { type: "text", text: said.text ?? said.refusal ?? said.encrypted_content ?? "" };
  });
const Content = z
  .preprocess((given) => (typeof given === "string" ? [{ text: given }] : given), z.array(ContentPart))
  .default([]);

const Item = z.object({
  type: z.string().default("message"),
  role: text,
  content: Content,
  call_id: z.string().default(""),
  name: z.string().default("tool_search"),
  namespace: text,
  arguments: z.unknown().optional(),
  input: text,
  output: Content,
  tools: Tools,
});

const Request = z.object({
  instructions: Content,
  input: z.array(Item),
  tools: Tools,
  tool_choice: z.union([z.enum(["auto", "none", "required"]), z.object({ name: z.string() })]).optional(),
  parallel_tool_calls: z.boolean().optional(),
  reasoning: z.object({ effort: text }).optional(),
  text: z.object({ format: z.object({ type: text, schema: z.unknown().optional() }).optional() }).optional(),
  temperature: z.number().optional(),
  top_p: z.number().optional(),
  include: z.unknown().optional(),
  prompt_cache_key: z.unknown().optional(),
});

const incompleteReasons: Partial<Record<ReplyReading["finish"], string>> = {
  truncated: "max_output_tokens",
  unfinished: "max_output_tokens",
  filtered: "content_filter",
};

export const programSide: ProgramSide<Response> = {
  conversationOf(body, stripped) {
    const request = translatable(Request, body, stripped);
    if (request.text?.format?.type === "json_object") stripped.note("text.format: json_object");
    if (request.input.some(({ type }) => type === "configuration_update"))
      stripped.note("input: configuration_update");
    return {
      ...withSystemFirst([{ role: "system", parts: request.instructions }, ...request.input.flatMap(turnOf)]),
      tools: asFunctions(offeredTools([request, ...request.input]), stripped),
      toolChoice: request.tool_choice,
      parallelCalls: request.parallel_tool_calls,
      schema: request.text?.format?.schema,
      effort: request.reasoning?.effort,
      temperature: request.temperature,
      topP: request.top_p,
    };
  },

  replyOf({ text, thinking, toolCalls, finish }, { id, model, usage, body }) {
    const request = Request.parse(body);
    const offered = offeredTools([request, ...request.input]);
    const part =
      finish === "refused"
        ? { type: "refusal", refusal: text }
        : { type: "output_text", text, annotations: [] };
    const items = [
      ...(thinking
        ? [{ type: "reasoning", summary: [], content: [{ type: "reasoning_text", text: thinking }] }]
        : []),
      ...(text ? [{ type: "message", role: "assistant", status: "completed", content: [part] }] : []),
      ...toolCalls.map((call) => callItem(call, offered)),
    ];
    const reason = incompleteReasons[finish];
    return {
      id: `resp_${id}`,
      object: "response",
      created_at: Math.floor(Date.now() / 1000),
      model,
      status: reason ? "incomplete" : "completed",
      incomplete_details: reason ? { reason } : null,
      error: null,
      output: items.map((item, index) => ({ id: `item_${id}${index}`, ...item })),
      usage: {
        input_tokens: usage.inputTokens,
        input_tokens_details: { cached_tokens: usage.cacheReadTokens },
        output_tokens: usage.outputTokens,
        output_tokens_details: { reasoning_tokens: usage.reasoningTokens },
        total_tokens: usage.inputTokens + usage.outputTokens,
      },
    };
  },
};

function turnOf(item: z.infer<typeof Item>): Turn | SystemTurn | [] {
  const { type, role, content: parts, call_id: callId } = item;
  const calling = (json: unknown): Turn => ({
    role: "assistant",
    text: "",
    calls: [
      { id: callId, name: flatName(item), arguments: typeof json === "string" ? json : JSON.stringify(json) },
    ],
  });
  switch (type) {
    case "message":
      if (role === "assistant") return { role, text: textIn(parts), calls: [] };
      return { role: role === "user" ? role : "system", parts };
    case "agent_message":
      return { role: "user", parts };
    case "function_call":
    case "tool_search_call":
      return calling(item.arguments ?? {});
    case "custom_tool_call":
      return calling({ input: item.input });
    case "function_call_output":
    case "custom_tool_call_output":
      return { role: "tool", callId, parts: item.output };
    case "tool_search_output": {
      const text = `These tools can be called: ${[...offeredTools([item]).keys()].join(", ")}`;
      return { role: "tool", callId, parts: [{ type: "text", text }] };
    }
    case "reasoning":
    case "additional_tools":
    case "configuration_update":
      return [];
    default:
      throw new BadRequest(`input: only OpenAI's own models take an item of the type ${type}`);
  }
}
