import { CallFailed } from "@mishap/schemas/common/call-errors";
import { MODEL_HOST, type ModelProvider, providers } from "@mishap/schemas/common/model";

// claude-opus-4-5-20251101, us.anthropic.claude-sonnet-4-20250514-v1:0, claude-3-7-sonnet-latest
const release = /claude-(?:[a-z]+-)?(\d{1,2})(?:[-.](\d)(?!\d))?/;

export interface ParsedModel {
  provider: ModelProvider;
  /** Which of the workers' named endpoints serves it: `judge` in `vllm@judge/…`. */
  endpoint?: string;
  /** All that follows the first slash, as in `vllm/Qwen/Qwen3-VL-8B`. */
  name: string;
}

const hostAndName = new RegExp(`^(${MODEL_HOST})/(.*)`, "s");

/** Undefined for `rules` and the controls. */
export function providerOf(model: string): ModelProvider | undefined {
  return tryParse(model)?.provider;
}

export function parseModel(model: string): ParsedModel {
  const parsed = tryParse(model);
  if (!parsed) throw new CallFailed(`"${model}" names none of the providers ${providers.join(", ")}`);
  return parsed;
}

/** Whether the model speaks Anthropic's Messages API. All others speak OpenAI's. */
export function speaksMessages(model: string): boolean {
  return ["anthropic", "bedrock"].includes(parseModel(model).provider);
}

function tryParse(model: string): ParsedModel | undefined {
  const [, host = "", name = ""] = hostAndName.exec(model) ?? [];
  const [prefix, endpoint] = host.split("@");
  const provider = providers.find((each) => each === prefix);
  return provider && { provider, endpoint, name };
}

/** The release in a Claude model's name, such as 4.5. A Bedrock profile's name may have none. */
export function claudeRelease(model: string): number | undefined {
  const [, major, minor = "0"] = release.exec(model) ?? [];
  return major ? Number(`${major}.${minor}`) : undefined;
}
