import type Anthropic from "@anthropic-ai/sdk";
import type { Shot } from "../computer-tool/screenshot-history.ts";
import type { ClaudeReply, ToolUse } from "./claude-reply.ts";

export type Content = string | Shot;

export interface ToolResult {
  use: ToolUse;
  failed: boolean;
  parts: Content[];
}

type PartParam = Anthropic.Beta.BetaTextBlockParam | Anthropic.Beta.BetaImageBlockParam;
type Entry =
  | { role: "user"; content: (ToolResult | Content)[] }
  | { role: "assistant"; content: Anthropic.Beta.BetaContentBlockParam[] };

/** An episode's messages. They only ever grow, but for the images that are dropped. */
export class ClaudeTranscript {
  readonly #entries: Entry[] = [];

  addUser(content: (ToolResult | Content)[]): void {
    // The API refuses an empty text block, and a task's instruction may be empty.
    if (content.length > 0)
      this.#entries.push({ role: "user", content: content.filter((part) => part !== "") });
  }

  addReply(reply: ClaudeReply): void {
    // The API may write a blank text block, but refuses to read one.
    const blocks = reply.content.filter(({ type, text }) => type !== "text" || text?.trim());
    const content = blocks as Anthropic.Beta.BetaContentBlockParam[];
    const last = this.#entries.at(-1);
    // What follows a paused turn is the rest of it.
    if (last?.role === "assistant") last.content.push(...content);
    else if (content.length > 0) this.#entries.push({ role: "assistant", content });
  }

  /**
   * Three cache marks, beside the system prompt's. The last writes this request, the one before it reads the
   * previous request, and the first outlives a pruning.
   */
  messages(): Anthropic.Beta.BetaMessageParam[] {
    const fromUser = this.#entries.filter(({ role }) => role === "user");
    const marked = new Set([fromUser[0], ...fromUser.slice(-2)]);
    return this.#entries.map((entry) => {
      if (entry.role === "assistant") return entry;
      const content = entry.content.map(blockOf);
      const last = content.at(-1);
      if (last && marked.has(entry)) last.cache_control = { type: "ephemeral" };
      return { role: "user", content };
    });
  }
}

function blockOf(item: ToolResult | Content): PartParam | Anthropic.Beta.BetaToolResultBlockParam {
  if (typeof item === "string" || !("use" in item)) return partOf(item);
  const { id, toolset_name } = item.use;
  return {
    type: "tool_result",
    tool_use_id: id,
    content: item.parts.map(partOf),
    ...(toolset_name && { toolset_name }),
    ...(item.failed && { is_error: true }),
  };
}

function partOf(part: Content): PartParam {
  if (typeof part === "string") return { type: "text", text: part.toWellFormed() };
  if (part.base64 === undefined) return { type: "text", text: "[An earlier screenshot is left out here.]" };
  return { type: "image", source: { type: "base64", media_type: part.mediaType, data: part.base64 } };
}
