import type { Environment } from "@mishap/runtime/environment";
import type { AzureClientOptions, OpenAI } from "openai";
import { parseModel } from "../parse-model.ts";
import { connectionOf, type ModelConnection } from "./connection-of.ts";
import { readVariable } from "./provider-variables.ts";

type Account = Pick<AzureClientOptions, "organization" | "project" | "apiVersion">;

/** A client is slow to make, so one is kept for each set of settings. */
const clients = new Map<string, { fetch: typeof fetch; client: OpenAI }>();

/** For an `openai`, `azure`, `google` or `vllm` model. Throws `JobBlocked` if a variable is missing. */
export async function openAiClient(env: Environment, model: string): Promise<OpenAI> {
  const connection = connectionOf(env, model);
  const account = {
    organization: readVariable(env, "OPENAI_ORG_ID") ?? null,
    project: readVariable(env, "OPENAI_PROJECT_ID") ?? null,
    apiVersion: readVariable(env, "AZURE_API_VERSION"),
  };
  const { provider, endpoint } = parseModel(model);
  const settings = JSON.stringify([provider, endpoint, connection.url, connection.key, account]);
  const { fetch } = connection.sdkOptions;
  const kept = clients.get(settings);
  const client = kept?.fetch === fetch ? kept.client : await newClient(model, connection, account);
  clients.set(settings, { fetch, client });
  return client;
}

async function newClient(
  model: string,
  { url, key, sdkOptions }: ModelConnection,
  { organization, project, apiVersion }: Account,
): Promise<OpenAI> {
  // Hundreds of files, which only its users should wait for.
  const { OpenAI, AzureOpenAI } = await import("openai");
  // The SDK reads `process.env` for whatever is left undefined, and insists on a key where vLLM needs none.
  const options = {
    ...sdkOptions,
    apiKey: key ?? "none",
    adminAPIKey: null,
    organization: null,
    project: null,
  };
  const { provider, endpoint } = parseModel(model);
  switch (provider) {
    case "openai":
      return new OpenAI({ ...options, baseURL: url ?? null, organization, project });
    case "azure": {
      const root = `${url?.replace(/\/openai(\/v1)?$/, "")}/openai`;
      // Azure's current API, v1, is OpenAI's own and has no dated versions.
      return apiVersion && apiVersion !== "v1" && !url?.endsWith("/openai/v1")
        ? new AzureOpenAI({ ...options, baseURL: root, apiVersion })
        : new OpenAI({ ...options, baseURL: `${root}/v1` });
    }
    case "google":
      return new OpenAI({
        ...options,
        baseURL: url ?? "https://generativelanguage.googleapis.com/v1beta/openai",
      });
    case "vllm":
      return new OpenAI({
        ...options,
        baseURL: url,
        ...(endpoint && { defaultHeaders: onlyKey(options.apiKey) }),
      });
    default:
      throw new Error(`${model} does not speak OpenAI's API`);
  }
}

/** The SDK adds OPENAI_CUSTOM_HEADERS to every request, though they may hold another server's key. */
function onlyKey(key: string): Record<string, string | null> {
  const custom = process.env.OPENAI_CUSTOM_HEADERS?.match(/^[^:\n]+(?=:)/gm) ?? [];
  const removed = custom.map((name) => [name.trim().toLowerCase(), null]);
  return { ...Object.fromEntries(removed), authorization: `Bearer ${key}` };
}
