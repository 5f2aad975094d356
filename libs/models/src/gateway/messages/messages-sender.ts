import { messageSender } from "../../apis/message-sender.ts";
import { anthropicClient } from "../../clients/anthropic-client.ts";
import { openAiClient } from "../../clients/openai-client.ts";
import { parseModel, speaksMessages } from "../../parse-model.ts";
import type { Admitted, OutputTerms, Sender, Upstream } from "../served-api.ts";
import { betaName } from "./allowed-request.ts";

/** Bedrock refuses a beta that it does not know. It has some under another name, and others without asking. */
const onBedrock = new Map([
  ["advanced-tool-use", ["tool-search-tool-2025-10-19"]],
  ["prompt-caching", []],
  ["prompt-caching-scope", []],
  ["redact-thinking", []],
  ["structured-outputs", []],
  ["thinking-token-count", []],
  ["token-counting", []],
]);

export async function messagesSender(
  { env, model }: Upstream,
  request: Admitted,
  { maxOutputTokens }: OutputTerms,
): Promise<Sender> {
  const { provider, name } = parseModel(model);
  const body = { model: name, max_tokens: maxOutputTokens, ...request.body };
  const headers = provider === "bedrock" ? bedrockHeaders(request.headers) : request.headers;
  if (!speaksMessages(model)) {
    // Such a server has this API beside OpenAI's, at the same address and behind the same key.
    const client = await openAiClient(env, model);
    return { body, send: (signal) => client.post("/messages", { body, headers, signal }) };
  }
  const client = await anthropicClient(env, model);
  const send = messageSender<typeof body>(
    model,
    {
      create: (sent, { signal }) =>
        client.post("/v1/messages", { body: sent, stream: sent.stream, headers, signal }),
    },
    body,
  );
  return { body, send };
}

function bedrockHeaders(headers: Admitted["headers"]): Admitted["headers"] {
  const { "anthropic-version": version = "", "anthropic-beta": asked } = headers;
  const betas = asked?.split(",").flatMap((beta) => onBedrock.get(betaName(beta) ?? "") ?? beta) ?? [];
  return {
    // For a later version, the client knows which of Bedrock's the model takes.
    ...(version.startsWith("2023-") && { "anthropic-version": "bedrock-2023-05-31" }),
    ...(betas.length > 0 && { "anthropic-beta": betas.join(",") }),
  };
}
