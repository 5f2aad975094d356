import type { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
import type Anthropic from "@anthropic-ai/sdk";
import type { Environment } from "@mishap/runtime/environment";
import { parseModel, speaksMessages } from "../parse-model.ts";
import { connectionOf } from "./connection-of.ts";
import { readVariable } from "./provider-variables.ts";

/** For an `anthropic` or `bedrock` model; its SDK is loaded on first use. Throws `JobBlocked` if a variable is missing. */
export async function anthropicClient(
  env: Environment,
  model: string,
): Promise<Anthropic | AnthropicBedrock> {
  if (!speaksMessages(model)) throw new Error(`${model} does not speak Anthropic's API`);
  const { url, key, sdkOptions } = connectionOf(env, model);
  if (parseModel(model).provider === "anthropic") {
    const { Anthropic } = await import("@anthropic-ai/sdk");
    return new Anthropic({ ...sdkOptions, apiKey: key, baseURL: url ?? null });
  }

  const { AnthropicBedrock } = await import("@anthropic-ai/bedrock-sdk");
  const awsRegion = readVariable(env, "AWS_REGION") ?? readVariable(env, "AWS_DEFAULT_REGION") ?? "us-east-1";
  const options = {
    ...sdkOptions,
    awsRegion,
    baseURL: url ?? `https://bedrock-runtime.${awsRegion}.amazonaws.com`,
  };
  const awsSecretKey = readVariable(env, "AWS_SECRET_ACCESS_KEY");
  if (readVariable(env, "AWS_BEARER_TOKEN_BEDROCK") || !key || !awsSecretKey) {
    return new AnthropicBedrock({ ...options, apiKey: key });
  }
  const awsSessionToken = readVariable(env, "AWS_SESSION_TOKEN");
  return new AnthropicBedrock({ ...options, apiKey: null, awsAccessKey: key, awsSecretKey, awsSessionToken });
}
