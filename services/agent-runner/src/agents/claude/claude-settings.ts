import { agentOutputLimit, claudeThinking } from "@mishap/models/agent-output-limit";
import { bindsThinking } from "@mishap/models/model-traits";
import { claudeRelease, parseModel } from "@mishap/models/parse-model";
import type { ClaudeAgent } from "@mishap/schemas/episodes/agent";

type Defaulted = "toolVersion" | "thinking" | "maxOutputTokens";

export interface ClaudeSettings extends Omit<ClaudeAgent, Defaulted>, Required<Pick<ClaudeAgent, Defaulted>> {
  /** The model's thinking is valid only while all that came before it stays unchanged. */
  bindsThinking: boolean;
}

/** Fills in what the job leaves out. A name that shows no release is taken for a new model's. */
export function claudeSettings(agent: ClaudeAgent): ClaudeSettings {
  const release = claudeRelease(agent.model) ?? Number.POSITIVE_INFINITY;
  return {
    ...agent,
    toolVersion: agent.toolVersion ?? toolFor(agent.model, release),
    thinking: claudeThinking(agent),
    maxOutputTokens: agentOutputLimit(agent),
    bindsThinking: bindsThinking(agent.model),
  };
}

function toolFor(model: string, release: number): ClaudeSettings["toolVersion"] {
  // Bedrock's InvokeModel API keeps to the beta tools.
  if (release >= 4.8 && parseModel(model).provider === "anthropic") return "computer_toolset_20260801";
  return release >= (model.includes("opus") ? 4.5 : 4.6) ? "computer_20251124" : "computer_20250124";
}
