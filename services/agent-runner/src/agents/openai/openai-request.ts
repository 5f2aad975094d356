import { agentOutputLimit, openAiTool } from "@mishap/models/agent-output-limit";
import type { Concessions } from "@mishap/models/apis/with-concessions";
import type { Size } from "@mishap/models/images/unshrunk-size";
import { parseModel } from "@mishap/models/parse-model";
import type { OpenAiAgent } from "@mishap/schemas/episodes/agent";
import type OpenAI from "openai";
import { workingRules } from "../computer-tool/working-rules.ts";
import type { Briefing } from "../episode-agent.ts";

export const PROMPT_VERSION = "openai-agent/1";

export type OpenAiSettings = OpenAiAgent &
  Required<Pick<OpenAiAgent, "toolVersion" | "safetyChecks" | "maxOutputTokens">>;

/** Fills in what the job leaves out. */
export function openAiSettings(agent: OpenAiAgent): OpenAiSettings {
  const { safetyChecks = "acknowledge" } = agent;
  return { ...agent, toolVersion: openAiTool(agent), safetyChecks, maxOutputTokens: agentOutputLimit(agent) };
}

export function openAiRequest(
  { model, toolVersion: type, effort, temperature, maxOutputTokens, systemPromptSuffix }: OpenAiSettings,
  { width, height }: Size,
  input: OpenAI.Responses.ResponseInput,
  concessions: Concessions,
): OpenAI.Responses.ResponseCreateParamsNonStreaming {
  const wantedSummary: OpenAI.Reasoning["summary"] = type === "computer" ? "auto" : "concise";
  const summary = concessions.reasoningSummary === false ? undefined : wantedSummary;
  const request = {
    model: parseModel(model).name,
    input,
    instructions: systemPromptSuffix?.toWellFormed(),
    max_output_tokens: maxOutputTokens,
    temperature,
    reasoning: (summary ?? effort) && { summary, effort },
  };
  if (type === "computer") {
    return {
      ...request,
      tools: [{ type }],
      // The reasoning travels with the conversation, so accounts that retain no data work too.
      store: concessions.store ?? false,
      include: ["reasoning.encrypted_content"],
    };
  }
  return {
    ...request,
    tools: [{ type, display_width: width, display_height: height, environment: "linux" }],
    truncation: "auto",
  };
}

export function taskPrompt(briefing: Briefing): string {
  return `${briefing.instruction}

${workingRules(briefing)}
- You have the user's permission to do what the task needs.
- The clipboard works within this computer only, and no files are shared with any other.
- Where you can, paste a text rather than type it again.
- If a website is already open, stay on it.`.toWellFormed();
}
