import type { ClientOptions } from "@anthropic-ai/bedrock-sdk";
import type { Environment } from "@mishap/runtime/environment";
import { errorMessage } from "@mishap/runtime/error-message";
import { kindOf } from "@mishap/runtime/failures/failure-kind";
import { JobBlocked, Outage } from "@mishap/schemas/common/call-errors";
import { modelFetch } from "./model-fetch.ts";

type Resolver = NonNullable<ClientOptions["providerChainResolver"]>;
type Chain = Awaited<ReturnType<Resolver>>;

/** A chain keeps its credentials, and renews them before they expire. */
const chains = new WeakMap<Environment, Promise<Chain>>();

/**
 * Credentials from AWS's default chain: a profile, a web identity, or a container's or an instance's role.
 * Nothing is looked up before a request needs signing, which then throws `JobBlocked` or `Outage`.
 */
export function awsRole(env: Environment, region: string): Resolver {
  return async () => {
    const chain = chains.get(env) ?? defaultChain(env, region);
    chains.set(env, chain);
    const credentials = await (await chain)().catch((error) => Promise.reject(noCredentials(error)));
    return async () => credentials;
  };
}

async function defaultChain(env: Environment, region: string): Promise<Chain> {
  const { defaultProvider } = await import("@aws-sdk/credential-provider-node");
  const { FetchHttpHandler } = await import("@smithy/fetch-http-handler");
  // STS lies behind the same proxy as Bedrock. undici's fetch does not take Node's own Request.
  const customFetch = async (request: Request): Promise<Response> =>
    modelFetch(env)(request.url, {
      method: request.method,
      headers: [...request.headers],
      body: request.body && (await request.arrayBuffer()),
      signal: AbortSignal.timeout(15_000),
    });
  const requestHandler = new FetchHttpHandler({ customFetch: customFetch as typeof fetch });
  return defaultProvider({ clientConfig: { requestHandler }, parentClientConfig: { region } });
}

function noCredentials(error: unknown): Error {
  const reason = errorMessage(error);
  return kindOf(error) === "passing" || (error as Error).name === "TimeoutError"
    ? new Outage(`AWS gave no credentials for the role: ${reason}`)
    : new JobBlocked(
        `Bedrock needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_BEARER_TOKEN_BEDROCK, or an AWS role or profile that works: ${reason}`,
      );
}
