import type { Environment } from "@mishap/runtime/environment";
import { providers } from "@mishap/schemas/common/model";
import { anthropicClient } from "./clients/anthropic-client.ts";
import { missingCredentials } from "./clients/missing-credentials.ts";
import { openAiClient } from "./clients/openai-client.ts";
import { namedEndpoints, providerVariables } from "./clients/provider-variables.ts";
import { speaksMessages } from "./parse-model.ts";

/** Loads the SDK of each provider that has its variables, so that no job waits for one. It sends nothing. */
export async function loadSdks(env: Environment): Promise<void> {
  const hosts = [...providers, ...namedEndpoints(env).map((name) => `vllm@${name}`)];
  const usable = hosts
    .map((host) => `${host}/any`)
    // Bedrock by role needs no variable, and so shows no sign of being in use.
    .filter((model) => providerVariables(env, model).required.length > 0 && !missingCredentials(env, model));
  // Whatever is wrong with a provider's settings, its first request reports.
  await Promise.allSettled(
    usable.map((model) => (speaksMessages(model) ? anthropicClient : openAiClient)(env, model)),
  );
}
