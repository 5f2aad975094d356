import { z } from "zod";
import {
  inputOf,
  type Part,
  type ProgramSide,
  type SystemTurn,
  type Tool,
  type Turn,
  textIn,
  translatable,
  withSystemFirst,
} from "../conversation.ts";
import type { ReplyReading } from "../exchange.ts";
import type { Stripped } from "../sieve.ts";
import type { Message } from "./message.ts";

const Definition = z.object({
  name: z.string(),
  description: z.string().optional(),
  input_schema: z.unknown().optional(),
});

const Block = z.object({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().default(""),
  name: z.string().default(""),
  input: z.unknown().optional(),
  tool_use_id: z.string().default(""),
  tool_name: z.string().optional(),
  tool: z.object({ definition: Definition.optional() }).optional(),
  get source() {
    const text = z.string().default("");
    return z.object({ type: z.string(), media_type: text, data: text, content: Content }).optional();
  },
  get content() {
    return Content;
  },
});
interface Block {
  type: string;
  text?: string;
  id: string;
  name: string;
  input?: unknown;
  tool_use_id: string;
  tool_name?: string;
  tool?: { definition?: z.infer<typeof Definition> };
  source?: { type: string; media_type: string; data: string; content: Block[] };
  content: Block[];
}
const Content: z.ZodType<Block[]> = z
  .preprocess(
    (given) => (typeof given === "string" ? [{ type: "text", text: given }] : given),
    z.array(Block),
  )
  .default([]);

const Format = z.object({ schema: z.unknown() }).optional();
const Request = z.object({
  system: Content,
  messages: z.array(z.object({ role: z.enum(["user", "assistant", "system"]), content: Content })),
  tools: z.array(Definition).default([]),
  tool_choice: z
    .object({
      type: z.enum(["auto", "none", "any", "tool"]),
      name: z.string().default(""),
      disable_parallel_tool_use: z.boolean().optional(),
    })
    .optional(),
  output_config: z.object({ effort: z.string().optional(), format: Format }).optional(),
  output_format: Format,
  temperature: z.number().optional(),
  top_p: z.number().optional(),
  stop_sequences: z.array(z.string()).optional(),
  // Another maker's model thinks and caches in its own way.
  thinking: z.unknown().optional(),
  context_management: z.unknown().optional(),
  cache_control: z.unknown().optional(),
});

/** Claude Code's label for a request, which Anthropic takes out of the prompt. */
const BILLING_LINE = "x-anthropic-billing-header:";

const stopReasons: Record<ReplyReading["finish"], string> = {
  complete: "end_turn",
  truncated: "max_tokens",
  unfinished: "max_tokens",
  refused: "refusal",
  filtered: "refusal",
};

export const programSide: ProgramSide<Message> = {
  conversationOf(body, stripped) {
    const request = translatable(Request, body, stripped);
    const { messages, tool_choice: choice, output_config: config } = request;
    const system = request.system.filter(({ text }) => !text?.startsWith(BILLING_LINE));
    const blocks = messages.flatMap(({ content }) => content);
    const added = blocks.flatMap(({ tool }) => tool?.definition ?? []);
    if (blocks.some(({ type }) => type === "tool_removal")) stripped.note("messages.content: tool_removal");
    return {
      ...withSystemFirst([{ role: "system" as const, content: system }, ...messages].flatMap(turnsOf)),
      tools: [...request.tools, ...added].flatMap((tool) => toolOf(tool, stripped)),
      toolChoice:
        choice?.type === "tool" ? { name: choice.name } : choice?.type === "any" ? "required" : choice?.type,
      parallelCalls: choice?.disable_parallel_tool_use ? false : undefined,
      schema: (config?.format ?? request.output_format)?.schema,
      effort: config?.effort,
      temperature: request.temperature,
      topP: request.top_p,
      stop: request.stop_sequences,
    };
  },

  replyOf({ text, thinking, toolCalls, finish }, { id, model, usage }) {
    const { inputTokens, cacheReadTokens, cacheWriteTokens } = usage;
    return {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model,
      content: [
        ...(thinking ? [{ type: "thinking", thinking, signature: "" }] : []),
        ...(text ? [{ type: "text", text }] : []),
        ...toolCalls.map((call) => ({
          type: "tool_use",
          id: call.id,
          name: call.name,
          input: inputOf(call),
        })),
      ],
      stop_reason: toolCalls.length > 0 ? "tool_use" : stopReasons[finish],
      stop_sequence: null,
      usage: {
        input_tokens: inputTokens - cacheReadTokens - cacheWriteTokens,
        cache_read_input_tokens: cacheReadTokens,
        cache_creation_input_tokens: cacheWriteTokens,
        output_tokens: usage.outputTokens,
      },
    };
  },
};

/** Only Claude knows the arguments of Anthropic's own tools. */
function toolOf({ name, description, input_schema }: z.infer<typeof Definition>, stripped: Stripped): Tool[] {
  if (input_schema) return [{ name, description, parameters: input_schema }];
  stripped.note(`tools: ${name}`);
  return [];
}

function turnsOf({ role, content }: z.infer<typeof Request>["messages"][number]): (Turn | SystemTurn)[] {
  const parts = content.flatMap(partsOf);
  if (role === "assistant") {
    const uses = content.filter(({ type }) => type === "tool_use");
    const calls = uses.map(({ id, name, input }) => ({ id, name, arguments: JSON.stringify(input ?? {}) }));
    return [{ role, text: textIn(parts), calls }];
  }
  const results = content
    .filter(({ type }) => type === "tool_result")
    .map(
      (block): Turn => ({ role: "tool", callId: block.tool_use_id, parts: block.content.flatMap(partsOf) }),
    );
  return parts.length > 0 ? [...results, { role, parts }] : results;
}

function partsOf({ type, text, tool_name, source }: Block): Part[] {
  if (type === "tool_reference") return [{ type: "text", text: `The tool ${tool_name} can be called.` }];
  if (!source) return text === undefined ? [] : [{ type: "text", text }];
  if (source.type === "content") return source.content.flatMap(partsOf);
  if (source.type === "text") return [{ type: "text", text: source.data }];
  return [
    { type: type === "image" ? type : "document", url: `data:${source.media_type};base64,${source.data}` },
  ];
}
