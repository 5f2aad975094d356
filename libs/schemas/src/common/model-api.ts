import type { ModelProvider } from "./model.ts";

export type ModelApi = "messages" | "responses" | "chat-completions";

export const apiNames: Readonly<Record<ModelApi, string>> = {
  messages: "Anthropic's Messages API",
  responses: "OpenAI's Responses API",
  "chat-completions": "Chat Completions",
};

/** `vllm` is any server of the operator's. vLLM, llama.cpp and OpenRouter each speak all three. */
export const apiProviders: Readonly<Record<ModelApi, readonly ModelProvider[]>> = {
  messages: ["anthropic", "bedrock", "vllm"],
  responses: ["openai", "azure", "vllm"],
  "chat-completions": ["openai", "azure", "anthropic", "bedrock", "google", "vllm"],
};

/** Whether the gateway can serve `provider/model` to a program that speaks this API. */
export function isServedIn(api: ModelApi, model: string): boolean {
  const [prefix] = model.split(/[@/]/);
  return apiProviders[api].some((provider) => provider === prefix);
}
