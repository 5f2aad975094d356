import { anthropicClient } from "../../clients/anthropic-client.ts";
import type { RequestScope } from "../../model-client.ts";
import { parseModel } from "../../parse-model.ts";
import { likelyInputTokens } from "../../sending/max-input-tokens.ts";
import { sendMetered } from "../../sending/send-metered.ts";
import type { Admitted, Upstream } from "../served-api.ts";

/** A server or a proxy need not have the route, nor a key the right to it. That is no reason to pause a job. */
const noSuchRoute = [403, 404, 405, 501];

/** Anthropic counts for nothing. Elsewhere it is an estimate. */
export async function countTokens(
  { env, model }: Upstream,
  request: Admitted,
  scope: RequestScope,
): Promise<number> {
  const { provider, name } = parseModel(model);
  const estimate = likelyInputTokens(request.body);
  if (provider !== "anthropic") return estimate;

  const client = await anthropicClient(env, model);
  const body = { model: name, ...request.body };
  const send = (signal: AbortSignal): Promise<{ input_tokens?: unknown } | undefined> =>
    client
      .post<{ input_tokens?: unknown }>("/v1/messages/count_tokens", {
        body,
        headers: request.headers,
        signal,
      })
      .catch((error) => (noSuchRoute.includes(error.status) ? undefined : Promise.reject(error)));
  const free = { maxInputTokens: 0, maxOutputTokens: 0 };
  const count = (await sendMetered(env, { model, role: "agent", body, ...free, send }, scope))?.input_tokens;
  return typeof count === "number" ? count : estimate;
}
