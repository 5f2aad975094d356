import type { Environment } from "@mishap/runtime/environment";
import type OpenAI from "openai";
import { parseModel } from "../parse-model.ts";
import { connectionOf } from "./connection-of.ts";
import { readVariable } from "./provider-variables.ts";

/** For an `openai`, `azure`, `google` or `vllm` model. Throws `JobBlocked` if a variable is missing. */
export async function openAiClient(env: Environment, model: string): Promise<OpenAI> {
  const { url, key, sdkOptions } = connectionOf(env, model);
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
  switch (parseModel(model).provider) {
    case "openai":
      return new OpenAI({
        ...options,
        baseURL: url ?? null,
        organization: readVariable(env, "OPENAI_ORG_ID") ?? null,
        project: readVariable(env, "OPENAI_PROJECT_ID") ?? null,
      });
    case "azure":
      return new AzureOpenAI({
        ...options,
        baseURL: `${url}/openai`,
        apiVersion: readVariable(env, "AZURE_API_VERSION"),
      });
    case "google":
      return new OpenAI({
        ...options,
        baseURL: url ?? "https://generativelanguage.googleapis.com/v1beta/openai",
      });
    case "vllm":
      return new OpenAI({ ...options, baseURL: url });
    default:
      throw new Error(`${model} does not speak OpenAI's API`);
  }
}
