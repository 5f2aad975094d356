import Anthropic from "@anthropic-ai/sdk";
import { startModelServer } from "@mishap/test/fakes/model-server";
import { testCallContext } from "@mishap/test/support/call-context";
import OpenAI from "openai";
import { expect } from "vitest";
import { openGateway } from "../../src/gateway/open-gateway.ts";

export const paths = {
  messages: "/v1/messages",
  responses: "/v1/responses",
  "chat-completions": "/v1/chat/completions",
};
export const apis = Object.keys(paths);

/** A model whose provider speaks each API. */
export const nativeModel = {
  messages: "anthropic/claude-haiku-4-5",
  responses: "openai/gpt-5",
  "chat-completions": "vllm/Qwen/Qwen3-8B",
};

const parameters = { type: "object", properties: { command: { type: "string" } }, required: ["command"] };
const bash = { name: "bash", description: "Runs a command" };
const model = "the-dearest-model";
const task = { role: "user", content: "Tidy up." };

/** For each API: a first request, how its maker's SDK sends one, and how a program goes on from the reply. */
export const programs = {
  messages: {
    first: () => ({
      model,
      max_tokens: 2000,
      system: "Be brief.",
      messages: [task],
      tools: [{ ...bash, input_schema: parameters }],
    }),
    whole: ({ anthropic }, body) => anthropic.messages.create(body),
    streamed: ({ anthropic }, body) => anthropic.messages.stream(body).finalMessage(),
    read: ({ content }) => ({
      text: content.flatMap(({ text }) => text ?? []).join(""),
      calls: content
        .filter(({ type }) => type === "tool_use")
        .map(({ id, name, input }) => ({ id, name, input })),
    }),
    answer: (body, { content }, results) =>
      body.messages.push(
        { role: "assistant", content },
        {
          role: "user",
          content: results.map(([id, content]) => ({ type: "tool_result", tool_use_id: id, content })),
        },
      ),
  },
  responses: {
    first: () => ({
      model,
      instructions: "Be brief.",
      input: [task],
      tools: [{ type: "function", ...bash, parameters }],
    }),
    whole: ({ openai }, body) => openai.responses.create(body),
    streamed: ({ openai }, body) => openai.responses.stream(body).finalResponse(),
    read: ({ output }) => ({
      text: output.flatMap(({ type, content }) => (type === "message" ? content[0].text : [])).join(""),
      calls: output.filter(({ type }) => type === "function_call").map((call) => callOf(call.call_id, call)),
    }),
    answer: (body, { output }, results) =>
      body.input.push(
        ...output,
        ...results.map(([call_id, output]) => ({ type: "function_call_output", call_id, output })),
      ),
  },
  "chat-completions": {
    first: () => ({
      model,
      messages: [{ role: "system", content: "Be brief." }, task],
      tools: [{ type: "function", function: { ...bash, parameters } }],
    }),
    whole: ({ openai }, body) => openai.chat.completions.create(body),
    streamed: ({ openai }, body) =>
      openai.chat.completions
        .stream({ ...body, stream_options: { include_usage: true } })
        .finalChatCompletion(),
    read: ({ choices: [{ message }] }) => ({
      text: message.content ?? "",
      calls: (message.tool_calls ?? []).map((call) => callOf(call.id, call.function)),
    }),
    answer: (body, { choices: [{ message }] }, results) =>
      body.messages.push(
        message,
        ...results.map(([tool_call_id, content]) => ({ role: "tool", tool_call_id, content })),
      ),
  },
};

const callOf = (id, { name, arguments: json }) => ({ id, name, input: JSON.parse(json) });

/** The makers' own SDKs as clients of a gateway. With `isSlow`, each answer comes after keep-alives. */
export function clientsOf(gateway, { isSlow = false } = {}) {
  const exchanges = [];
  async function fetch(url, init) {
    const { pathname, search } = new URL(url);
    const headers = Object.fromEntries(new Headers(init.headers));
    const exchange = gateway({
      method: init.method,
      path: pathname + search,
      headers,
      body: init.body ?? "",
    });
    const served = await exchange.serve();
    exchanges.push({ request: exchange.request, ...served });
    if (!isSlow) return new Response(served.answer.body, served.answer);
    const { opening, chunk, ...head } = exchange.keepAlive;
    return new Response(opening + chunk + chunk + served.lateBody, head);
  }
  const options = { apiKey: "dummy", fetch, maxRetries: 0, logLevel: "off" };
  return {
    exchanges,
    anthropic: new Anthropic({ ...options, baseURL: "http://127.0.0.1" }),
    openai: new OpenAI({ ...options, baseURL: "http://127.0.0.1/v1" }),
    async post(path, body, headers = {}) {
      const text = typeof body === "string" ? body : JSON.stringify(body);
      const exchange = gateway({ method: "POST", path, headers, body: text });
      return { request: exchange.request, ...(await exchange.serve()) };
    },
  };
}

/** A gateway to a stand-in that gives these replies in turn, and the last one from then on. */
export async function gatewayTo(model, replies, { isSlow, env, ...scope } = {}) {
  const server = await startModelServer((request) => {
    const reply = replies[Math.min(server.requests.length, replies.length) - 1];
    return typeof reply === "function" ? reply(request) : reply;
  });
  const context = testCallContext(scope);
  return {
    ...clientsOf(openGateway({ ...server.env, ...env }, model, context), { isSlow }),
    server,
    context,
    requests: server.requests,
    spending: context.spending,
    /** The bodies that left for the provider, whether or not it took them. */
    sent: () => context.spending.map(({ exchange }) => context.keptBlobs.get(exchange.request).toString()),
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
    expectNoViolations: () => expect(server.violations).toEqual([]),
  };
}
