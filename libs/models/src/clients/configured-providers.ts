import type { Environment } from "@mishap/runtime/environment";
import { providers } from "@mishap/schemas/common/model";
import { missingCredentials } from "./missing-credentials.ts";
import { namedEndpoints, providerVariables } from "./provider-variables.ts";

/** Those whose variables are set. An AWS role needs none, and only a request could tell that there is one. */
export function configuredProviders(env: Environment): string[] {
  return [...providers, ...namedEndpoints(env).map((name) => `vllm@${name}`)].filter((provider) => {
    const model = `${provider}/any`;
    return providerVariables(env, model).required.length > 0 && !missingCredentials(env, model);
  });
}
