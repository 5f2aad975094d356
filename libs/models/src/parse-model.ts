import { CallFailed } from "@mishap/schemas/common/call-errors";
import { MODEL_HOST, type Provider, providers } from "@mishap/schemas/common/model";

export interface ParsedModel {
  provider: Provider;
  /** Which of the workers' named endpoints serves it: `judge` in `vllm@judge/…`. */
  endpoint?: string;
  /** All that follows the first slash, as in `vllm/Qwen/Qwen3-VL-8B`. */
  name: string;
}

const hostAndName = new RegExp(`^(${MODEL_HOST})/(.*)`, "s");

/** Undefined for `rules` and the controls. */
export function providerOf(model: string): Provider | undefined {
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
