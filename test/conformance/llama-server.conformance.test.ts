import { checkModel } from "@mishap/models/check-model";
import { createModelClient } from "@mishap/models/create-model-client";
import { openGateway } from "@mishap/models/gateway/open-gateway";
import { ToolConversation } from "@mishap/models/tools/tool-conversation";
import { afterAll, expect, test } from "vitest";
import { testCallContext } from "../support/call-context.ts";
import { startLlamaServer } from "../support/llama-server.ts";
import { captionedJudgment, roleCalls } from "./role-calls.ts";

const server = await startLlamaServer();
afterAll(() => server[Symbol.asyncDispose]());
const model = "vllm/tiny";

const isVerdict = (name) => /^assessment|classification$/.test(name);
const names = Object.keys(roleCalls);

async function expectValidReply(name) {
  const { output, spending } = await roleCalls[name](model, createModelClient(server.env));
  expect(output.provenance.settings).not.toHaveProperty("jsonSchema");
  expect(spending.at(-1).usage.outputTokens).toBeGreaterThan(0);
}

// The model knows nothing, so a valid reply shows that the server enforced the schema.
test.each(names.filter((name) => !isVerdict(name)))(
  "llama-server answers the request for the %s",
  expectValidReply,
);

// No schema makes two fields agree, and this model picks them by chance. They are compared only once all else is valid.
test.each(names.filter(isVerdict))("llama-server keeps to the schema of the %s", async (name) => {
  const outcome = await expectValidReply(name).then(
    () => "valid",
    (error) => error.message,
  );
  expect(outcome).toMatch(/^valid$|contradict each other/);
});

test("a text-only model does without the screenshot, and the result says so", async () => {
  const { output, spending } = await roleCalls["state description"](model, createModelClient(server.env));
  expect(output.provenance.settings.imagesLeftOut).toBe(1);
  expect(spending).toHaveLength(2);
});

test("a text-only model is refused as a captioner", async () => {
  await expect(captionedJudgment(model, createModelClient(server.env))).rejects.toThrow(/cannot caption/);
});

const task = [{ role: "user", content: "Tidy up." }];
const ran = { role: "assistant", content: [{ type: "tool_use", id: "a", name: "bash", input: {} }] };
const claudeCode = {
  max_tokens: 4,
  tools: [{ name: "bash", input_schema: { type: "object" } }],
  messages: [
    ...task,
    ran,
    { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "ok" }] },
  ],
};
const codex = {
  max_output_tokens: 4,
  tools: [{ type: "custom", name: "patch" }],
  input: [
    ...task,
    { type: "custom_tool_call", call_id: "a", name: "patch", input: "x" },
    { type: "custom_tool_call_output", call_id: "a", output: "ok" },
  ],
};

// It answers to any name, and one with "claude" in it is asked in Anthropic's API.
test.each([
  ["/v1/messages", "vllm/claude", claudeCode],
  ["/v1/messages", model, claudeCode],
  ["/v1/responses", model, codex],
  ["/v1/chat/completions", model, { max_tokens: 4, messages: task }],
])("llama-server takes what the gateway makes of %s for %s", async (path, served, body) => {
  const context = testCallContext();
  const gateway = openGateway(server.env, served, context);
  const { rejection } = await gateway({
    method: "POST",
    path,
    headers: {},
    body: JSON.stringify(body),
  }).serve();
  expect(rejection).toBeUndefined();
  expect(context.spending).toMatchObject([{ usage: { outputTokens: expect.any(Number) } }]);
});

test.each([
  [true, "chatml"],
  [
    false,
    "{% if tools %}{{ tools | tojson }}{% endif %}{% for message in messages %}{{ message.content }}{% endfor %}",
  ],
])("whether llama-server drops the tools is told by its prompt (%s)", async (isDropped, template) => {
  await using served = await startLlamaServer(undefined, template);
  const parameters = { type: "object" as const, properties: {}, required: [] };
  const prompt = {
    version: "1",
    system: "Use bash.",
    tools: [{ name: "bash", description: "", parameters }],
  };
  const conversation = new ToolConversation(
    { model, maxOutputTokens: 4 },
    prompt,
    served.env,
    testCallContext(),
  );
  conversation.say("Tidy up.");
  expect((await conversation.next()).toolsDropped).toBe(isDropped);
});

test("llama-server passes the check of a dry run", async () => {
  expect(await checkModel(server.env, model, new AbortController().signal)).toEqual({
    fault: null,
    warning: expect.stringContaining("its server lists only"),
  });
});
