import { type Agent, agentModel, type ClaudeAgent, type OpenAiAgent } from "@mishap/schemas/episodes/agent";
import { reasons } from "./model-traits.ts";
import { outputLimit, REASONING_TOKENS } from "./output-limit.ts";
import { claudeRelease, speaksMessages } from "./parse-model.ts";

const COMPUTER_TOOL_TOKENS = 16_384;
/** OpenAI's preview model can write no more. */
const PREVIEW_TOKENS = 1024;
/** The program sets its own limit, and this is its highest. */
const CLAUDE_CODE_TOKENS = 128_000;
const DEFAULT_THINKING_BUDGET = 2048;
const TOKENS_AFTER_THINKING = 2048;

/** The most that one reply of an agent may hold; 0 for one that is built on no model. */
export function agentOutputLimit(agent: Agent): number {
  const model = agentModel(agent);
  if (model === undefined) return 0;
  if (typeof agent === "string")
    return agentOutputLimit({ type: speaksMessages(model) ? "claude" : "openai", model });
  if (agent.type === "prompt" || agent.type === "shell") return outputLimit("agent", agent);
  if (agent.type === "cli") return agent.name === "claude-code" ? CLAUDE_CODE_TOKENS : REASONING_TOKENS;
  if (agent.type === "http") return 0;

  if (agent.type === "claude") {
    const thinking = claudeThinking(agent);
    const { maxOutputTokens: wanted = 0 } = agent;
    // The API refuses a limit that leaves no room after the thinking.
    if (typeof thinking === "number") return wanted > thinking ? wanted : thinking + TOKENS_AFTER_THINKING;
  } else if (openAiTool(agent) === "computer_use_preview") return agent.maxOutputTokens ?? PREVIEW_TOKENS;
  return agent.maxOutputTokens ?? (reasons(agent) ? REASONING_TOKENS : COMPUTER_TOOL_TOKENS);
}

/** A name that shows no release is taken for a new model's. */
export function claudeThinking({ model, thinking }: ClaudeAgent): NonNullable<ClaudeAgent["thinking"]> {
  const release = claudeRelease(model) ?? Number.POSITIVE_INFINITY;
  return thinking ?? (release >= 4.6 ? "adaptive" : DEFAULT_THINKING_BUDGET);
}

export function openAiTool({ model, toolVersion }: OpenAiAgent): NonNullable<OpenAiAgent["toolVersion"]> {
  return toolVersion ?? (model.includes("computer-use") ? "computer_use_preview" : "computer");
}
