import { once } from "node:events";
import { createServer } from "node:http";
import { scripted } from "@mishap/test/fakes/model-server";
import { describe, expect, test } from "vitest";
import { namedEvents } from "../../src/gateway/served-api.ts";
import { bedrock, claude, gpt, local } from "../stand-in.ts";
import { apis, gatewayTo, paths, programs } from "./programs.ts";

const input = { command: "rm -r old" };
const removal = { name: "bash", input };
const use = { type: "tool_use", id: "c1", ...removal };
const called = { name: "bash", arguments: JSON.stringify(input) };
const completion = (choice) => scripted.raw({ choices: [choice] });

describe.each(apis)("a program that speaks %s", (api) => {
  const program = programs[api];

  test.each([
    [claude, scripted.raw({ content: [use] })],
    [gpt, scripted.raw({ output: [{ type: "function_call", call_id: "c1", ...called }] })],
    [local, completion({ message: { tool_calls: [{ id: "c1", function: called }] } })],
  ])("gets the call in the barest reply of %s", async (model, reply) => {
    await using gateway = await gatewayTo(model === gpt ? "openai/gpt-6-sol" : model, [reply]);
    expect(program.read(await program.streamed(gateway, program.first())).calls).toMatchObject([removal]);
    expect(gateway.spending).toHaveLength(1);
  });

  test("does not get a call that ran into the limit, whatever reason the server gives", async () => {
    await using gateway = await gatewayTo(local, [
      ({ body }) => scripted.calls([removal], { usage: { outputTokens: body.max_tokens } }),
    ]);
    const { answer, reply } = await gateway.post(paths[api], program.first());
    expect(reply).toMatchObject({ finish: "truncated", toolCalls: [] });
    expect(answer.body).not.toContain("rm ");
    expect(answer.body).toMatch(/"max_tokens"|"max_output_tokens"|"length"/);
  });

  test.each([
    [claude, scripted.raw({ content: [{ type: "text", text: "Removing it." }], stop_reason: "tool_use" })],
    [local, completion({ message: { content: "Removing it." }, finish_reason: "tool_calls" })],
    [local, scripted.calls([removal], { text: "<think>I could run this, but" })],
  ])("has not heard the last of %s if its call was lost, or was only a thought", async (model, given) => {
    await using gateway = await gatewayTo(model, [given]);
    const { answer, reply } = await gateway.post(paths[api], program.first());
    expect(reply).toMatchObject({ finish: "unfinished", toolCalls: [] });
    expect(answer.body).not.toContain("rm ");
  });
});

test("a stream with no usage is read, and costs its upper bound", async () => {
  await using server = createServer((_, response) => {
    response.setHeader("content-type", "text/event-stream");
    response.end(
      namedEvents([
        { type: "message_start", message: { content: [] } },
        { type: "content_block_start", index: 0, content_block: use },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: "tool_use" } },
        { type: "message_stop" },
      ]),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const env = { ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` };
  await using gateway = await gatewayTo(claude, [], { env, patienceMs: 0 });
  const { first, streamed, read } = programs.messages;
  const ask = () => streamed(gateway, { ...first(), max_tokens: 32_000 });
  const [one, another] = [await ask(), await ask()];
  expect(read(one).calls).toMatchObject([removal]);
  // Claude Code takes messages with one id for parts of one reply.
  expect(one.id).not.toBe(another.id);
  expect(gateway.spending[0].costUsd).toBe(gateway.spending[0].maxUsd);
});

test.each([
  [local, "max_tokens=128000 cannot be greater than max_model_len=max_total_tokens=8192."],
  [local, "max_tokens=128000 cannot be greater than max_model_len=8192."],
  [local, "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]"],
  [bedrock, "The maximum tokens you requested exceeds the model limit of 8192."],
])("Claude Code's limit is lowered when %s says: %s", async (model, words) => {
  await using gateway = await gatewayTo(model, [scripted.error(400, words), "Hello"]);
  const { reply } = await gateway.post(paths.messages, { ...programs.messages.first(), max_tokens: 32_000 });
  expect(reply).toMatchObject({ text: "Hello", provenance: { settings: { maxOutputTokens: 8192 } } });
});

test.each([
  [claude, { content: [{ type: "text", text: "\n\n" }, use] }, String.raw`"\n\n"`],
  [
    "azure/my-deployment",
    {
      output: [
        { type: "reasoning", id: "rs_1", summary: [] },
        { type: "function_call", id: "fc_1", call_id: "c1", ...called },
      ],
    },
    "fc_1",
  ],
])("%s is not given back what it writes and will not read", async (model, written, refused) => {
  await using gateway = await gatewayTo(model, [scripted.raw(written), "Done."]);
  const program = model === claude ? programs.responses : programs.messages;
  const body = program.first();
  program.answer(body, await program.whole(gateway, body), [["c1", "removed"]]);
  expect(program.read(await program.whole(gateway, body)).text).toBe("Done.");
  expect(gateway.sent()[1]).not.toContain(refused);
});
