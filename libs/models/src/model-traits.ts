import { type ModelChoice, withSettings } from "@mishap/schemas/common/model-choice";
import { claudeRelease, parseModel, speaksMessages } from "./parse-model.ts";

// What a model's name gives away. A deployment or a local model can have any name, and is taken for a plain one.

const openAiReasoningModel = /^(o\d|gpt-[5-9])(?!.*-chat)/;
const effortDefaultsToNone = /^gpt-5\.[1-4](?!\d|.*-(pro|codex))/;
const thinkingGemini = /^gemini-(?!1|2\.0)/;

/** Whether a reply is expected to spend output tokens on reasoning before its answer. */
export function reasons(choice: ModelChoice): boolean {
  const { model, effort } = withSettings(choice);
  // Before release 5, Claude thinks only when a request turns thinking on. Effort does not.
  if (speaksMessages(model)) return (claudeRelease(model) ?? Number.POSITIVE_INFINITY) >= 5;
  if (effort) return effort !== "none";
  const { provider, name } = parseModel(model);
  if (provider === "google") return thinkingGemini.test(name);
  return isOpenAiReasoningModel(model) && !effortDefaultsToNone.test(name);
}

/** Whether Claude's thinking is valid only while all that came before it stays unchanged. */
export function bindsThinking(model: string): boolean {
  return (claudeRelease(model) ?? Number.POSITIVE_INFINITY) > 5;
}

/** Lets a request say what becomes of such thinking after a change. */
export const UNBINDING_BETA = "thinking-binding-controls-2026-08-01";

/** Whether a role's own temperature is sent when the job sets none. */
export function takesSampling(model: string): boolean {
  return !speaksMessages(model) && !isOpenAiReasoningModel(model);
}

function isOpenAiReasoningModel(model: string): boolean {
  const { provider, name } = parseModel(model);
  return (provider === "openai" || provider === "azure") && openAiReasoningModel.test(name);
}
