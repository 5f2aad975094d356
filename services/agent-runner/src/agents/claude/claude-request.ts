import type Anthropic from "@anthropic-ai/sdk";
import type { Size } from "@mishap/models/images/unshrunk-size";
import { UNBINDING_BETA } from "@mishap/models/model-traits";
import { parseModel } from "@mishap/models/parse-model";
import { workingRules } from "../computer-tool/working-rules.ts";
import type { Briefing } from "../episode-agent.ts";
import type { ClaudeSettings } from "./claude-settings.ts";

export const PROMPT_VERSION = "claude-agent/2";

const toolFlags = {
  computer_20250124: "computer-use-2025-01-24",
  computer_20251124: "computer-use-2025-11-24",
  computer_toolset_20260801: undefined,
} as const;

interface Conversation {
  system: string;
  messages: Anthropic.Beta.BetaMessageParam[];
  /** An earlier message has lost an image. */
  edited: boolean;
}

export function claudeRequest(
  settings: ClaudeSettings,
  display: Size,
  { system, messages, edited }: Conversation,
): Anthropic.Beta.MessageCreateParamsNonStreaming & { temperature?: number } {
  const { model, toolVersion, effort, temperature } = settings;
  const thinking = thinkingOf(settings);
  // Without this, thinking that is bound to a dropped image fails the whole request.
  const unbind =
    edited && settings.bindsThinking && (thinking.type === "adaptive" || thinking.type === "enabled");
  const betas = [
    toolFlags[toolVersion],
    settings.interleavedThinking && "interleaved-thinking-2025-05-14",
    unbind && UNBINDING_BETA,
  ].filter((flag) => typeof flag === "string");
  return {
    model: parseModel(model).name,
    max_tokens: settings.maxOutputTokens,
    tools: [toolOf(settings, display)],
    thinking: unbind ? { ...thinking, block_binding: { prefix_mismatch_behavior: "drop_block" } } : thinking,
    system: [{ type: "text", text: system, cache_control: { type: "ephemeral" } }],
    messages,
    ...(effort && { output_config: { effort } }),
    // 1 is the default, and newer models refuse the parameter whatever its value.
    ...(temperature !== undefined && temperature !== 1 && { temperature }),
    ...(betas.length > 0 && { betas }),
  };
}

function toolOf(
  { toolVersion: type }: ClaudeSettings,
  { width, height }: Size,
): Anthropic.Beta.BetaToolUnion {
  if (type === "computer_toolset_20260801") return { type };
  const tool = { name: "computer", display_width_px: width, display_height_px: height } as const;
  return type === "computer_20251124" ? { type, ...tool, enable_zoom: true } : { type, ...tool };
}

function thinkingOf({ thinking }: ClaudeSettings): Anthropic.Beta.BetaThinkingConfigParam {
  if (typeof thinking === "number") return { type: "enabled", budget_tokens: thinking };
  // Newer models hide their thinking unless asked, and the judge reads it.
  return thinking === "adaptive" ? { type: thinking, display: "summarized" } : { type: thinking };
}

export function systemPrompt(briefing: Briefing, suffix?: string): string {
  const today = new Date().toLocaleDateString("en-GB", { dateStyle: "full", timeZone: "UTC" });
  const prompt = `You operate a desktop computer through the computer tool, to carry out a task for its user. Today is ${today}.

${workingRules(briefing)}
- Each round trip is slow. Where you can foresee several actions, ask for them in one turn.
- Applications open from their icons and menus, and may take a moment to appear.`;
  return (suffix ? `${prompt}\n\n${suffix}` : prompt).toWellFormed();
}
