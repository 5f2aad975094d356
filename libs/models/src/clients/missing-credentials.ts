import type { Environment } from "@mishap/runtime/environment";
import { parseModel, providerOf } from "../parse-model.ts";
import { badProxyVariable } from "./model-fetch.ts";
import { namedEndpoints, providerVariables, readVariable } from "./provider-variables.ts";

/** Says which variable the model lacks or cannot use. It sends nothing, and never quotes a value. */
export function missingCredentials(env: Environment, model: string): string | undefined {
  if (!providerOf(model)) return undefined;
  const { url, credentials, required } = providerVariables(env, model);
  const unset = required.filter((name) => !readVariable(env, name));
  if (unset.length > 0)
    return `${model} needs ${unset.join(" and ")} to be set${unknownEndpoint(env, model)}`;
  const garbled = credentials.find((name) => /[^ -~]/.test(readVariable(env, name) ?? ""));
  if (garbled) return `${model} cannot use ${garbled}, which holds a line break or a non-ASCII character`;
  const address = readVariable(env, url);
  if (address && !isPlainHttpUrl(address)) {
    return `${model} needs ${url} to be an http or https URL with no user name or password`;
  }
  const proxy = badProxyVariable(env);
  return proxy && `${model} cannot use ${proxy}, which is not an http, https or socks5 URL`;
}

function unknownEndpoint(env: Environment, model: string): string {
  const { endpoint } = parseModel(model);
  if (!endpoint) return "";
  const known = namedEndpoints(env);
  return `: no endpoint is named "${endpoint}"${known.length > 0 ? ` (there are: ${known.join(", ")})` : ""}`;
}

function isPlainHttpUrl(address: string): boolean {
  const url = URL.parse(address);
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}
