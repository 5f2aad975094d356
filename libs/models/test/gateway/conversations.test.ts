import { scripted } from "@mishap/test/fakes/model-server";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseModel } from "../../src/parse-model.ts";
import { bedrock, claude, everyProvider, frame, gemini, gpt, local } from "../stand-in.ts";
import { apis, gatewayTo, nativeModel, paths, programs } from "./programs.ts";

const removal = { name: "bash", input: { command: "rm 'é \"x\".txt'" } };
const listing = { name: "bash", input: { command: "ls" } };
const pairs = apis.flatMap((api) => [...everyProvider, "openai/gpt-6-sol"].map((model) => [api, model]));

test.each(pairs)("a program that speaks %s works with %s", async (api, model) => {
  const calling = scripted.calls([removal, listing], { text: "Removing it.", thinking: "It is stale." });
  await using gateway = await gatewayTo(model, [calling, "Done."]);
  const program = programs[api];
  const body = program.first();

  const reply = await program.streamed(gateway, body);
  const { text, calls } = program.read(reply);
  expect({ text, calls }).toMatchObject({ text: "Removing it.", calls: [removal, listing] });
  program.answer(body, reply, [
    [calls[0].id, "removed"],
    [calls[1].id, "notes.txt"],
  ]);
  expect(program.read(await program.whole(gateway, body))).toEqual({ text: "Done.", calls: [] });

  const results = [
    { callId: calls[0].id, output: "removed" },
    { callId: calls[1].id, output: "notes.txt" },
  ];
  expect(gateway.requests[1]).toMatchObject({
    model: parseModel(model).name,
    tools: ["bash"],
    toolResults: results,
  });
  expect(gateway.requests[1].messages[0]).toMatchObject({ role: "system", text: "Be brief." });
  const [first, second] = gateway.exchanges;
  expect(first.reply).toMatchObject({
    text: "Removing it.",
    finish: "complete",
    toolCalls: calls.map(({ id, name, input }) => ({ id, name, arguments: JSON.stringify(input) })),
    provenance: { model, settings: { api } },
  });
  expect(second.request).toMatchObject({
    api,
    tools: ["bash"],
    toolResults: results,
    userTexts: ["Tidy up."],
    stripped: [],
  });
  expect(gateway.spending).toMatchObject(
    Array(2).fill({ model, role: "agent", usage: { inputTokens: expect.any(Number) } }),
  );
  gateway.expectNoViolations();
});

test.each([
  ["messages", "vllm/anthropic/claude-haiku-4.5", undefined],
  ["messages", local, "chat-completions"],
  ["responses", local, "chat-completions"],
  ["responses", "azure/gpt-5", undefined],
  ["chat-completions", gpt, undefined],
  ["chat-completions", "openai/gpt-5.6", "responses"],
])("%s for %s is translated to %s", async (api, model, translatedTo) => {
  await using gateway = await gatewayTo(model, ["Hello"]);
  const { reply } = await gateway.post(paths[api], programs[api].first());
  expect(reply.provenance.settings.translatedTo).toBe(translatedTo);
});

describe.each(apis)("in %s", (api) => {
  const program = programs[api];

  test("a stream, however late, holds the reply that would have come whole", async () => {
    const replies = [];
    await using prompt = await gatewayTo(nativeModel[api], [() => replies.at(-1)]);
    await using late = await gatewayTo(nativeModel[api], [() => replies.at(-1)], { isSlow: true });
    const words = fc.oneof(
      fc.string({ unit: "grapheme" }),
      fc.constant("\r\n\ndata: [DONE]\n\nevent: error\n\u2028"),
    );
    const call = fc.record({ name: fc.constant("bash"), input: fc.record({ command: words }) });
    const property = fc.asyncProperty(
      words,
      words,
      fc.array(call, { maxLength: 3 }),
      async (text, thinking, calls) => {
        replies.push(scripted.calls(calls, { text, thinking, usage: { cacheReadTokens: 2 } }));
        const whole = await program.whole(late, program.first());
        const streams = [
          await program.streamed(prompt, program.first()),
          await program.streamed(late, program.first()),
        ];
        for (const got of [whole, ...streams]) {
          expect(program.read(got)).toMatchObject({ text, calls });
          expect(got.usage).toEqual(whole.usage);
        }
      },
    );
    await fc.assert(property, { seed: 20, numRuns: 15 });
  });

  const cutOff = {
    [claude]: "max_tokens",
    [gpt]: api === "chat-completions" ? "length" : "max_output_tokens",
    [gemini]: "length",
  };
  test.each(Object.entries(cutOff))(
    "the calls of a reply that %s cut off are withheld",
    async (model, stopReason) => {
      await using gateway = await gatewayTo(model, [
        scripted.calls([removal], { text: "First", stopReason }),
      ]);
      const { answer, reply } = await gateway.post(paths[api], { ...program.first(), stream: true });
      expect(reply).toMatchObject({ finish: "truncated", text: "First", toolCalls: [] });
      expect(answer.body).not.toContain("rm ");
      expect(answer.body).toMatch(/"max_tokens"|"max_output_tokens"|"length"/);
    },
  );

  test.each([claude, gpt])("a refusal by %s is one", async (model) => {
    await using gateway = await gatewayTo(model, [scripted.refusal("No.")]);
    const { answer, reply } = await gateway.post(paths[api], program.first());
    expect(reply).toMatchObject({ finish: "refused", text: "No." });
    expect(answer.body).toMatch(/"refusal"[,:](?!null)/);
  });
});

test("the pieces of a streamed response add up to it, for a program that reads only those", async () => {
  await using gateway = await gatewayTo(gpt, [
    scripted.calls([removal], { text: "Removing it.", thinking: "Stale." }),
  ]);
  const stream = gateway.openai.responses.stream({
    ...programs.responses.first(),
    reasoning: { summary: "auto" },
  });
  const pieces = [];
  for await (const { type, delta } of stream) if (delta) pieces.push([type, delta]);
  expect(pieces).toEqual([
    ["response.reasoning_summary_text.delta", "Stale."],
    ["response.output_text.delta", "Removing it."],
    ["response.function_call_arguments.delta", JSON.stringify(removal.input)],
  ]);
  expect(gateway.exchanges[0].reply.thinking).toBe("Stale.");
});

describe("reasoning", () => {
  async function secondRequest(api, model, edit = () => {}) {
    await using gateway = await gatewayTo(model, [scripted.calls([listing], { thinking: "Hmm." }), "Done."]);
    const program = programs[api];
    const body = program.first();
    const reply = await program.streamed(gateway, body);
    program.answer(body, reply, [[program.read(reply).calls[0].id, "a.txt"]]);
    edit(body);
    await program.whole(gateway, body);
    return gateway.sent()[1];
  }

  test.each([
    ["messages", claude, /"signature":"signature_\d/],
    ["responses", bedrock, /"signature":"signature_\d/],
    ["chat-completions", claude, /"signature":"signature_\d/],
    ["responses", gpt, /"encrypted_content":"sealed_\d/],
    ["messages", gpt, /"encrypted_content":"sealed_\d/],
    ["chat-completions", "openai/gpt-6-sol", /"encrypted_content":"sealed_\d/],
    ["responses", local, /"reasoning_content":"Hmm/],
  ])("goes back through %s to %s", async (api, model, carried) => {
    expect(await secondRequest(api, model)).toMatch(carried);
  });

  const edit = (body) => Object.assign(body, { instructions: "Be slow." });

  test("is left out once the conversation before it has changed", async () => {
    expect(await secondRequest("responses", claude, edit)).not.toContain("signature");
  });

  test("that is lost has Gemini's mark in its place", async () => {
    expect(await secondRequest("responses", gemini, edit)).toContain("skip_thought_signature_validator");
  });
});

describe("Codex's kinds of tool", () => {
  const grammar = { type: "grammar", syntax: "lark", definition: "start: PATCH" };
  const patch = { type: "custom", name: "apply_patch", description: "Edits", format: grammar };
  const group = {
    type: "namespace",
    name: "agents",
    description: "",
    tools: [{ type: "function", name: "spawn", parameters: { type: "object" } }],
  };
  const search = { type: "tool_search", execution: "client", parameters: { type: "object" } };
  const input = [
    { type: "additional_tools", role: "developer", tools: [patch, group, search] },
    { type: "message", role: "user", content: [{ type: "input_text", text: "Go." }] },
  ];
  const calls = [
    { type: "custom_tool_call", name: "apply_patch", input: "*** Delete File: a" },
    { type: "function_call", name: "spawn", namespace: "agents", arguments: "{}" },
  ];

  test("reach OpenAI as they are", async () => {
    const reply = scripted.calls([
      { name: "apply_patch", input: calls[0].input },
      { name: "spawn", namespace: "agents", input: {} },
    ]);
    await using gateway = await gatewayTo(gpt, [reply]);
    const { output } = await gateway.openai.responses.stream({ model: "any", input }).finalResponse();
    expect(gateway.requests[0].body.input).toEqual(input);
    expect(output.slice(1)).toMatchObject(calls);
    const [{ request, reply: reading }] = gateway.exchanges;
    expect(request.tools).toEqual(["apply_patch", "spawn", "tool_search"]);
    expect(reading.toolCalls[0]).toMatchObject({ name: "apply_patch", arguments: calls[0].input });
  });

  test.each([claude, local])("are functions to %s", async (model) => {
    const reply = scripted.calls([
      { name: "apply_patch", input: { input: calls[0].input } },
      { name: "agents__spawn", input: {} },
      { name: "tool_search", input: { query: "mail" } },
    ]);
    await using gateway = await gatewayTo(model, [reply, "Done."]);
    const { output } = await gateway.openai.responses.stream({ model: "any", input }).finalResponse();
    expect(output).toMatchObject([...calls, { type: "tool_search_call", arguments: { query: "mail" } }]);
    expect(gateway.sent()[0]).toContain(grammar.definition);

    const [patching, spawning, searching] = output.map(({ call_id }) => call_id);
    const results = [
      { type: "custom_tool_call_output", call_id: patching, output: "Deleted" },
      { type: "function_call_output", call_id: spawning, output: [{ type: "input_text", text: "Begun" }] },
      {
        type: "tool_search_output",
        call_id: searching,
        execution: "client",
        tools: [{ type: "function", name: "mail" }],
      },
    ];
    await gateway.openai.responses.create({ model: "any", input: [...input, ...output, ...results] });
    expect(gateway.requests[1].tools).toEqual(["apply_patch", "agents__spawn", "tool_search", "mail"]);
    expect(gateway.exchanges[1].request.toolResults.map(({ output }) => output)).toEqual([
      "Deleted",
      "Begun",
      "mail",
    ]);
    gateway.expectNoViolations();
  });
});

test.each([claude, gpt, gemini])("an image in a tool's result reaches %s", async (model) => {
  const { bytes } = await frame(7);
  await using gateway = await gatewayTo(model, [scripted.calls([listing]), "A grey square."]);
  const { first, whole, answer } = programs.messages;
  const body = first();
  const reply = await whole(gateway, body);
  const source = { type: "base64", media_type: "image/png", data: bytes.toString("base64") };
  answer(body, reply, [[reply.content.at(-1).id, [{ type: "image", source }]]]);
  await whole(gateway, body);
  expect(gateway.requests[1].images).toMatchObject([{ bytes }]);
  expect(gateway.exchanges[1].request.toolResults).toMatchObject([{ output: "[image]" }]);
});

test("arguments that are not JSON do not become a call that could run", async () => {
  await using gateway = await gatewayTo(gemini, [
    scripted.calls([{ name: "bash", input: '{"command": "rm -r ' }]),
  ]);
  const { content } = await programs.messages.streamed(gateway, programs.messages.first());
  expect(content[0].input).toEqual({ unreadable_arguments: '{"command": "rm -r ' });
});

test("settings that another maker's model refuses are left out, and reported", async () => {
  await using gateway = await gatewayTo(gpt, ["Hello"]);
  const settings = { temperature: 0, top_k: 5, stop_sequences: ["END"], output_config: { effort: "high" } };
  const { request, reply } = await gateway.post(paths.messages, {
    ...programs.messages.first(),
    ...settings,
  });
  expect(request.stripped).toEqual(["top_k", "temperature", "stop"]);
  expect(reply.provenance.settings).toEqual({
    api: "messages",
    translatedTo: "responses",
    effort: "high",
    maxOutputTokens: 2000,
  });
});

const removed = { type: "tool_removal", tool: { type: "tool_reference", name: "bash" } };
test.each([
  ["messages", "messages.content: tool_removal", { messages: [{ role: "system", content: [removed] }] }],
  ["responses", "text.format: json_object", { text: { format: { type: "json_object" } } }],
  ["responses", "input: configuration_update", { input: [{ type: "configuration_update" }] }],
])("a translation from %s reports that it loses %s", async (api, lost, fields) => {
  await using gateway = await gatewayTo(gemini, ["Hello"]);
  const { request } = await gateway.post(paths[api], { ...programs[api].first(), ...fields });
  expect(request.stripped).toEqual([lost]);
});

test("only OpenAI compacts a conversation, and it is paid for", async () => {
  const output = [{ type: "compaction", id: "cmp_1", encrypted_content: "sealed" }];
  const compacted = scripted.raw({
    object: "response.compaction",
    output,
    usage: { input_tokens: 900, output_tokens: 50 },
  });
  await using gateway = await gatewayTo(gpt, [compacted]);
  const body = { model: "any", input: "Tidy up." };
  expect(await gateway.openai.responses.compact(body)).toMatchObject({ output });
  expect(gateway.spending).toMatchObject([{ usage: { inputTokens: 900 } }]);
  // The route takes no limit, so none may lower what is reserved.
  await gateway.openai.responses.compact({ ...body, max_output_tokens: 1 });
  expect(gateway.spending[1].maxUsd).toBe(gateway.spending[0].maxUsd);

  await using other = await gatewayTo(claude, []);
  await expect(other.openai.responses.compact(body)).rejects.toMatchObject({ status: 404 });
});

test("both SDKs find the episode's model, and no other", async () => {
  await using gateway = await gatewayTo(local, []);
  for (const { models } of [gateway.anthropic, gateway.openai]) {
    expect(await Array.fromAsync(models.list())).toMatchObject([{ id: "Qwen/Qwen3-8B" }]);
    expect(await models.retrieve("other")).toMatchObject({ id: "Qwen/Qwen3-8B" });
  }
});

test("Anthropic counts tokens for nothing, and elsewhere they are estimated", async () => {
  const body = { model: "any", messages: [{ role: "user", content: "word ".repeat(4000) }] };
  await using gateway = await gatewayTo(claude, []);
  expect(await gateway.anthropic.messages.countTokens(body)).toEqual({ input_tokens: 42 });
  expect(gateway.spending).toMatchObject([{ maxUsd: 0, costUsd: 0 }]);
  expect(gateway.exchanges[0].request).toBeUndefined();

  await using other = await gatewayTo(gpt, []);
  expect((await other.anthropic.messages.countTokens(body)).input_tokens / 5000).toBeCloseTo(1, 1);
  expect(other.spending).toEqual([]);
});
