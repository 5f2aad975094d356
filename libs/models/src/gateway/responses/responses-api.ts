import type { JsonObject } from "@mishap/runtime/json-in";
import { z } from "zod";
import { openAiClient } from "../../clients/openai-client.ts";
import { reasons } from "../../model-traits.ts";
import { parseModel } from "../../parse-model.ts";
import { expectReply } from "../../sending/expect-reply.ts";
import type { ToolResult } from "../exchange.ts";
import { expectShape } from "../json.ts";
import {
  type Admitted,
  OutputLimit,
  openAiError,
  Parts,
  type Sender,
  type ServedApi,
  textOf,
  type Upstream,
} from "../served-api.ts";
import { withFittingChoice } from "../sieve.ts";
import { allowedRequest, SEALED_REASONING } from "./allowed-request.ts";
import { programSide } from "./program-side.ts";
import { requestOf } from "./request-of.ts";
import { isCall, Response, readResponse } from "./response.ts";
import { responseStream } from "./response-stream.ts";

/** Codex's sign that its tools and instructions are among the input. */
const LITE_HEADER = "x-openai-internal-codex-responses-lite";

const named = { type: z.string(), name: z.string().optional() };
const Tools = z.array(z.object({ ...named, tools: z.array(z.object(named)).optional() })).default([]);
const Item = z.object({
  type: z.string().default("message"),
  id: z.string().optional(),
  role: z.string().optional(),
  content: Parts.optional(),
  call_id: z.string().optional(),
  output: z.union([Parts, z.array(z.object({ stdout: z.string(), stderr: z.string() }))]).optional(),
  tools: Tools,
});
type Item = z.infer<typeof Item>;

const Request = z.object({
  max_output_tokens: OutputLimit,
  input: z.array(Item),
  tools: Tools,
  tool_choice: z.union([z.string(), z.object(named)]).optional(),
});

export const responsesApi: ServedApi<Response> = {
  name: "responses",

  admit(asked, headers, stripped) {
    const { max_output_tokens, ...body } = allowedRequest(asked, "", stripped) as JsonObject;
    if (typeof body.input === "string") body.input = [{ role: "user", content: body.input }];
    const { input, tool_choice: choice, ...request } = expectShape(Request, { ...body, max_output_tokens });
    const tools = [request, ...input]
      .flatMap((holder) => holder.tools)
      .flatMap((tool) => tool.tools ?? tool)
      .map(nameOf);
    return {
      body: withFittingChoice(body, tools, typeof choice === "object" ? nameOf(choice) : undefined),
      headers: headers[LITE_HEADER] === "true" ? { [LITE_HEADER]: "true" } : ({} as Admitted["headers"]),
      maxOutputTokens: request.max_output_tokens,
      reading: {
        tools,
        toolResults: input.filter(({ type }) => type.endsWith("_output")).map(resultOf),
        userTexts: input.filter(({ role }) => role === "user").map(({ content }) => textOf(content)),
      },
    };
  },

  programSide,
  requestOf,

  senderFor(upstream, request, { maxOutputTokens }) {
    // With nothing stored, reasoning can be carried on only in its sealed form.
    const seals = reasons(upstream.model) || request.body.reasoning !== undefined;
    const sealed = seals && { include: [SEALED_REASONING] };
    const body = { ...request.body, ...sealed, store: false, max_output_tokens: maxOutputTokens };
    return sender(upstream, "/responses", { ...request, body });
  },

  expectReply: (reply) => expectReply(Response, reply),
  readReply: readResponse,
  withoutCalls: (reply) => ({ ...reply, output: reply.output.filter((item) => !isCall(item)) }),
  errorBody: openAiError,
  streamFor: responseStream,
};

/** Replaces a long conversation with a sealed summary. The route takes no output limit. */
export const compactionApi: ServedApi<Response> = {
  ...responsesApi,
  admit: (...request) => ({ ...responsesApi.admit(...request), maxOutputTokens: undefined }),
  senderFor: (upstream, request) => sender(upstream, "/responses/compact", request),
};

async function sender({ env, model }: Upstream, path: string, request: Admitted): Promise<Sender> {
  const client = await openAiClient(env, model);
  const body = { model: parseModel(model).name, ...request.body };
  return { body, send: (signal) => client.post(path, { body, headers: request.headers, signal }) };
}

function nameOf({ type, name }: { type: string; name?: string }): string {
  return name ?? type;
}

function resultOf({ call_id, id, output, tools }: Item): ToolResult {
  const parts =
    typeof output === "object"
      ? output.map((part) => ("type" in part ? part : { type: "text", text: part.stdout + part.stderr }))
      : output;
  return {
    callId: call_id ?? id ?? "",
    output: textOf(parts ?? tools.map(nameOf).join("\n")),
    isError: false,
  };
}
