import { type FailureKind, kindOfStatus } from "@mishap/runtime/failures/failure-kind";

/** Why a model request fails, and the kind of failure that this is. */
export const causeKinds = {
  busy: "passing",
  outage: "passing",
  "bad-key": "operator",
  "no-credit": "operator",
  "no-model": "operator",
  setup: "operator",
  rejected: "own",
  stopped: "conduct",
} as const satisfies Record<string, FailureKind>;

export type Cause = keyof typeof causeKinds;

/** Where the status alone would mislead. The first match counts, and a pattern with no status holds for any. */
const patterns: [Cause, RegExp, ...statuses: number[]][] = [
  // OpenAI's codes. The first comes with a 403, when its monitor takes an agent's actions for destructive.
  ["stopped", /\b(misalignment_policy_violation|cyber_policy|bio_policy)\b/],
  // Azure: "The response was filtered due to the prompt triggering Azure OpenAI's content management policy."
  // OpenAI: "Invalid prompt: your prompt was flagged as potentially violating our usage policy."
  // Anthropic: "Output blocked by content filtering policy"
  ["stopped", /content management policy|violating our usage policy|content[_ ](filter|policy)/, 400],
  // OpenRouter: 'openai/gpt-4o requires moderation on OpenAI. Your input was flagged for "violence".'
  ["stopped", /requires moderation/, 403],

  // OpenAI, code insufficient_quota: "You exceeded your current quota, please check your plan and billing
  // details." Gemini uses that sentence for a limit per minute, so only the code tells them apart.
  ["no-credit", /insufficient_quota/],
  // OpenAI: "Billing hard limit has been reached"; "Your account is not active, please check your billing details"
  ["no-credit", /billing hard limit|account is not active/i, 400, 429],
  // OpenAI: "Request too large for gpt-4o in organization org-1 on tokens per min (TPM): Limit 30000, Requested 45000."
  ["no-credit", /Request too large for .* per min/, 429],
  // Anthropic: "Your credit balance is too low to access the Anthropic API."
  // Anthropic: "You have reached your specified API usage limits"
  ["no-credit", /credit balance is too low|specified (workspace )?API usage limits/, 400, 429],
  // Anthropic's codes contract_spend_limit_reached and enforced_spend_limit_reached, with a 429
  ["no-credit", /_spend_limit_reached/],
  // Gemini: "Quota exceeded for metric: generate_content_free_tier_requests, limit: 0"
  ["no-credit", /Quota exceeded for metric.*limit: 0\b/, 429],

  // Gemini: "API key not valid. Please pass a valid API key."; "API key expired. Please renew the API key."
  // Anthropic: "This organization has been disabled.", and the code organization_on_hold
  ["bad-key", /valid API key|API key expired|organization has been disabled|organization_on_hold/, 400],

  // OpenAI: "Item with id 'rs_1' not found. Items are not persisted when `store` is set to false."
  // OpenRouter: "No endpoints found that support image input"
  ["rejected", /Item with id .* not found|support image input/, 404],
  // OpenAI, code model_not_found: "The requested model 'gpt-9' does not exist."
  // OpenAI, the same code: "Project `proj_1` does not have access to model `gpt-6`"
  // Groq, code model_decommissioned: "The model `llama3-8b-8192` has been decommissioned and is no longer supported."
  ["no-model", /model_not_found|model_decommissioned/, 400, 403],
  // Bedrock: "The provided model identifier is invalid."
  // Bedrock: "Invocation of model ID anthropic.claude-opus-4-6-v1 with on-demand throughput isn't supported."
  // OpenRouter: "acme/gpt-9 is not a valid model ID"
  // LiteLLM: "Invalid model name passed in model=gpt-9."
  ["no-model", /model identifier is invalid|on-demand throughput|not a valid model|Invalid model name/, 400],

  // vLLM: '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'
  // llama.cpp: "tools param requires --jinja flag"
  // Ollama: "gemma:2b does not support tools"
  ["setup", /requires --enable-auto-tool-choice|requires --jinja|does not support tools/, 400, 500],

  // Gemini: "The model is overloaded. Please try again later."; "This model is currently experiencing high demand."
  // Bedrock: "Too many connections, please wait before trying again."
  // llama.cpp: "Loading model"
  ["busy", /overloaded|high demand|Too many connections|Loading model/i, 500, 503],

  // llama.cpp: "image input is not supported - hint: if this is unexpected, you may need to provide the mmproj"
  // llama.cpp, when it cannot parse what its model wrote: "Failed to parse input at pos 12: <tool_call>", or
  // "The model produced output that does not match the expected peg-native format"
  ["rejected", /image input is not supported|Failed to parse input at pos|model produced output that/, 500],
];

/** `text` is all that the provider said, its codes included. */
export function causeOf(status: number, text: string): Cause {
  const match = patterns.find(
    ([, pattern, ...statuses]) => (statuses.length === 0 || statuses.includes(status)) && pattern.test(text),
  );
  if (match) return match[0];
  // No request to this model at this address would fare better.
  // OpenAI: "The model `gpt-5` has been deprecated"  Anthropic: "model: claude-9"  Azure: DeploymentNotFound
  if ([404, 405, 410].includes(status)) return "no-model";
  const kind = kindOfStatus(status);
  if (kind === "operator") return status === 402 ? "no-credit" : "bad-key";
  if (kind === "passing") return status === 429 || status === 529 ? "busy" : "outage";
  return "rejected";
}
