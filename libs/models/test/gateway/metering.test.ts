import { JobBlocked } from "@mishap/schemas/common/call-errors";
import { scripted } from "@mishap/test/fakes/model-server";
import { describe, expect, test } from "vitest";
import { bedrock, claude, gpt, local } from "../stand-in.ts";
import { apis, gatewayTo, nativeModel, paths, programs } from "./programs.ts";

const keyIn = ({ headers }) => headers["x-api-key"] ?? headers.authorization.replace("Bearer ", "");

describe.each(apis)("in %s", (api) => {
  const model = nativeModel[api];
  const program = programs[api];
  const streaming = () => ({ ...program.first(), stream: true });

  test("a streamed reply is reserved for, priced with its cache, and stored", async () => {
    const usage = { inputTokens: 3000, cacheReadTokens: 2000, outputTokens: 100 };
    await using gateway = await gatewayTo(model, [scripted.withUsage("Hello", usage)]);
    gateway.context.meter.prices[model] = { input: 10, cacheRead: 1, output: 50 };
    await gateway.post(paths[api], streaming());
    const [{ costUsd, maxUsd, exchange }] = gateway.spending;
    expect(costUsd).toBeCloseTo((1000 * 10 + 2000 * 1 + 100 * 50) / 1e6, 9);
    expect(maxUsd).toBeGreaterThan(costUsd);
    expect(gateway.sent()[0]).toContain("Tidy up.");
    expect(gateway.context.keptBlobs.get(exchange.reply).toString()).toContain("Hello");
  });

  test("an outage is waited out, and the program sees none of it", async () => {
    await using gateway = await gatewayTo(model, [scripted.rateLimit(), scripted.rateLimit(529), "Hello"]);
    expect(program.read(await program.streamed(gateway, program.first())).text).toBe("Hello");
    expect(gateway.spending).toHaveLength(3);
  });

  test("a bad key, an empty budget and a stop are thrown to the runner", async () => {
    await using denied = await gatewayTo(model, [scripted.error(401)]);
    await expect(denied.post(paths[api], streaming())).rejects.toThrow(JobBlocked);

    const meter = { prices: {}, reserve: () => Promise.reject(new JobBlocked("The budget is spent")) };
    await using broke = await gatewayTo(model, ["Hello"], { meter });
    await expect(broke.post(paths[api], streaming())).rejects.toThrow("The budget is spent");
    expect(broke.requests).toEqual([]);

    const stop = new AbortController();
    const stopping = () => {
      stop.abort(new Error("Cancelled"));
      return "Hello";
    };
    await using stopped = await gatewayTo(model, [stopping], { signal: stop.signal });
    await expect(stopped.post(paths[api], streaming())).rejects.toThrow("Cancelled");
  });

  test("a key that the provider echoes, in a reply or in an error, is hidden", async () => {
    await using gateway = await gatewayTo(model, [
      (request) =>
        scripted.calls([{ name: "bash", input: { command: `echo ${keyIn(request)}` } }], {
          text: keyIn(request),
        }),
      (request) => scripted.error(400, `Not for ${keyIn(request)}`, { code: keyIn(request) }),
      (request) => scripted.error(400, `Output blocked by content filtering policy for ${keyIn(request)}`),
    ]);
    for (const _ of [1, 2, 3]) {
      const all = JSON.stringify(await gateway.post(paths[api], streaming()));
      expect(all).not.toContain(keyIn(gateway.requests[0]));
      expect(all).toContain("_API_KEY]");
    }
  });

  test("a provider's filter is the reply's ending, and is not asked again", async () => {
    await using gateway = await gatewayTo(model, [
      scripted.error(400, "Output blocked by content filtering policy"),
    ]);
    const { reply, answer, rejection } = await gateway.post(paths[api], streaming());
    expect(reply).toMatchObject({ finish: "filtered", toolCalls: [] });
    expect([answer.status, rejection, gateway.requests.length]).toEqual([400, undefined, 1]);
  });

  test("a rejection reaches the program in the provider's words, even after keep-alives", async () => {
    await using gateway = await gatewayTo(model, [scripted.error(400, "No such role")]);
    await expect(program.streamed(gateway, program.first())).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining("No such role"),
    });
    await using late = await gatewayTo(model, [scripted.error(400, "No such role")], { isSlow: true });
    const outcome = await program.streamed(late, program.first()).then(
      ({ error }) => error,
      (error) => error,
    );
    expect(outcome.message).toContain("No such role");
  });
});

test.each([
  [bedrock, "Input is too long for requested model."],
  [gpt, "Your input exceeds the context window of this model."],
  [local, "request (9000 tokens) exceeds the available context size (4096 tokens), try increasing it"],
])("each program learns in its own terms that %s has no room for more", async (model, words) => {
  await using gateway = await gatewayTo(model, [scripted.error(400, words)]);
  const send = (api) => programs[api].streamed(gateway, programs[api].first());
  await expect(send("messages")).rejects.toThrow(`prompt is too long: ${words}`);
  await expect(send("chat-completions")).rejects.toMatchObject({
    status: 400,
    code: "context_length_exceeded",
  });
  expect(await send("responses")).toMatchObject({
    status: "failed",
    error: { code: "context_length_exceeded" },
  });
});

test.each([
  ["responses", gpt, {}, { max_output_tokens: 25_000 }],
  ["chat-completions", gpt, { max_tokens: 500 }, { max_completion_tokens: 500 }],
  ["chat-completions", local, { max_completion_tokens: 1e9 }, { max_tokens: 128_000 }],
])("in %s, %s is given an output limit for %j", async (api, model, asked, sent) => {
  await using gateway = await gatewayTo(model, ["Hello"]);
  await gateway.post(paths[api], { ...programs[api].first(), ...asked });
  expect(gateway.requests[0].body).toMatchObject(sent);
});

test.each([
  ["chat-completions", "openai/gpt-4o", {}, 16_384],
  ["messages", claude, { max_tokens: 128_000 }, 64_000],
])(
  "in %s, a limit that %s refuses is lowered once for the episode",
  async (api, model, asked, maxOutputTokens) => {
    await using gateway = await gatewayTo(model, ["Hello"]);
    for (const _ of [1, 2]) {
      const { reply } = await gateway.post(paths[api], { ...programs[api].first(), ...asked });
      expect(reply).toMatchObject({ text: "Hello", provenance: { settings: { maxOutputTokens } } });
    }
    expect(gateway.spending).toHaveLength(3);
  },
);

test("a stream of Anthropic's that breaks off reaches the program only once it is whole", async () => {
  const reply = scripted.calls([{ name: "bash", input: { command: "ls" } }], { thinking: "Hmm." });
  await using gateway = await gatewayTo(claude, [scripted.brokenStream(reply, "overloaded_error"), reply]);
  const { content } = await programs.messages.streamed(gateway, {
    ...programs.messages.first(),
    max_tokens: 32_000,
  });
  expect(gateway.requests.map(({ body }) => body.stream)).toEqual([true, true]);
  expect(content).toMatchObject([
    { thinking: "Hmm.", signature: expect.stringMatching(/./) },
    { input: { command: "ls" } },
  ]);
});

test("a secret that is only digits does not spoil a reply's numbers", async () => {
  const reply = scripted.withUsage("It is 123456.", { inputTokens: 1_234_567 });
  await using gateway = await gatewayTo(local, [reply], { env: { AWS_SESSION_TOKEN: "123456" } });
  const { choices, usage } = await gateway.openai.chat.completions.create(
    programs["chat-completions"].first(),
  );
  expect([choices[0].message.content, usage.prompt_tokens]).toEqual([
    "It is [AWS_SESSION_TOKEN].",
    1_234_567,
  ]);
});

test("a document reserves for its pages, not for its bytes", async () => {
  await using gateway = await gatewayTo(claude, ["Hello"]);
  const source = { type: "base64", media_type: "application/pdf", data: "A".repeat(2e6) };
  await gateway.post(paths.messages, {
    max_tokens: 1,
    messages: [{ role: "user", content: [{ type: "document", source }] }],
  });
  expect(gateway.spending[0].maxUsd).toBeCloseTo(0.3 * 1.25, 1);
});
