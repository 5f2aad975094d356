import type { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
import type Anthropic from "@anthropic-ai/sdk";
import type { Environment } from "@mishap/runtime/environment";
import { claudeRelease, parseModel, speaksMessages } from "../parse-model.ts";
import { awsRole } from "./aws-role.ts";
import { connectionOf } from "./connection-of.ts";
import { readVariable } from "./provider-variables.ts";

/** For an `anthropic` or `bedrock` model; its SDK is loaded on first use. Throws `JobBlocked` if a variable is missing. */
export async function anthropicClient(
  env: Environment,
  model: string,
  temperature?: number,
): Promise<Anthropic | AnthropicBedrock> {
  if (!speaksMessages(model)) throw new Error(`${model} does not speak Anthropic's API`);
  const { url, key, sdkOptions } = connectionOf(env, model);
  const defaultHeaders = { "anthropic-version": olderApiVersion(model, temperature) };
  if (parseModel(model).provider === "anthropic") {
    const { Anthropic } = await import("@anthropic-ai/sdk");
    return new Anthropic({ ...sdkOptions, defaultHeaders, apiKey: key, baseURL: url ?? null });
  }

  const { AnthropicBedrock } = await import("@anthropic-ai/bedrock-sdk");
  const awsRegion = readVariable(env, "AWS_REGION") ?? readVariable(env, "AWS_DEFAULT_REGION") ?? "us-east-1";
  const options = {
    ...sdkOptions,
    defaultHeaders,
    awsRegion,
    baseURL: url ?? `https://bedrock-runtime.${awsRegion}.amazonaws.com`,
  };
  if (!key)
    return new AnthropicBedrock({ ...options, apiKey: null, providerChainResolver: awsRole(env, awsRegion) });
  const awsSecretKey = readVariable(env, "AWS_SECRET_ACCESS_KEY");
  if (readVariable(env, "AWS_BEARER_TOKEN_BEDROCK") || !awsSecretKey) {
    return new AnthropicBedrock({ ...options, apiKey: key });
  }
  const awsSessionToken = readVariable(env, "AWS_SESSION_TOKEN");
  return new AnthropicBedrock({ ...options, apiKey: null, awsAccessKey: key, awsSecretKey, awsSessionToken });
}

/**
 * The SDK's version has no temperature, and on Bedrock, models up to release 4.6 refuse it. A Bedrock profile's name
 * may show no release, and hide such a model. Anthropic may withhold an old version, so none is sent without need.
 */
function olderApiVersion(model: string, temperature: number | undefined): string | undefined {
  if (parseModel(model).provider === "bedrock")
    return (claudeRelease(model) ?? 0) <= 4.6 ? "bedrock-2023-05-31" : undefined;
  return temperature === undefined ? undefined : "2023-06-01";
}
