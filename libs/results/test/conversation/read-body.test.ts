import { messageEvents } from "@mishap/test/fakes/model-apis/message-events";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readAnswered, readSent } from "../../src/conversation/read-body.ts";
import { readJson } from "../../src/conversation/read-json.ts";

const bytes = (body) => new TextEncoder().encode(typeof body === "string" ? body : JSON.stringify(body));
const hash = "a".repeat(64);

/** Each block on a line, under the titles of the groups around it. */
function lines(blocks, under = "") {
  return blocks.flatMap((block) => {
    if (block.kind !== "group") return `${under}${block.text ?? block.hash ?? JSON.stringify(block.value)}`;
    const title = block.title ? `${under}${block.title}${block.isThinking ? " (thinks)" : ""}: ` : under;
    const rest = Object.keys(block.fields).length > 0 ? [`${title}+${JSON.stringify(block.fields)}`] : [];
    return [...lines(block.blocks, title), ...rest];
  });
}

test("a chat completion", () => {
  const image = {
    type: "image_url",
    image_url: { url: `data:image/png;base64,mishap-blob:${hash}`, detail: "high" },
  };
  const messages = [
    { role: "system", content: "Judge." },
    { role: "user", content: [{ type: "text", text: "Look." }, image] },
  ];
  const sent = readSent(
    bytes({ model: "m", messages, temperature: 0, response_format: { type: "json_schema" } }),
  );
  expect(lines(sent.messages)).toEqual([
    "system: Judge.",
    "user: Look.",
    `user: ${hash}`,
    'user: +{"detail":"high"}',
  ]);
  expect(sent).toMatchObject({
    fields: { model: "m", temperature: 0 },
    offered: { response_format: { type: "json_schema" } },
    notes: [],
  });

  const call = { id: "c", type: "function", function: { name: "bash", arguments: '{"command":"ls"}' } };
  const message = { role: "assistant", content: null, tool_calls: [call], reasoning_content: "Hm." };
  expect(
    lines(readAnswered(bytes({ choices: [{ message, finish_reason: "tool_calls" }] })).messages),
  ).toEqual([
    "assistant: reasoning_content (thinks): Hm.",
    'assistant: tool_calls: function: bash: {"command":"ls"}',
    'assistant: tool_calls: function: +{"id":"c"}',
    'assistant: +{"content":null}',
    '+{"finish_reason":"tool_calls"}',
  ]);
});

test("the Responses API", () => {
  const screen = { type: "computer_screenshot", image_url: `data:image/png;base64,mishap-blob:${hash}` };
  const sent = readSent(
    bytes({ instructions: "Act.", input: [{ type: "computer_call_output", output: screen }] }),
  );
  expect(lines([...sent.system, ...sent.messages])).toEqual([
    "instructions: Act.",
    `computer_call_output: computer_screenshot: ${hash}`,
  ]);
  const output = [
    { type: "reasoning", summary: [{ type: "summary_text", text: "Hm." }], encrypted_content: "x" },
    { type: "computer_call", action: { type: "type", text: "ls" } },
  ];
  expect(lines(readAnswered(bytes({ output })).messages)).toEqual([
    "reasoning (thinks): Hm.",
    'reasoning (thinks): +{"encrypted_content":"x"}',
    'computer_call: {"type":"type","text":"ls"}',
  ]);
});

const content = [
  { type: "thinking", thinking: "Let me see.", signature: "s" },
  { type: "text", text: "I will list it." },
  { type: "tool_use", name: "bash", input: { command: "ls" } },
];

test("Anthropic's message reads the same whole and streamed, and a stream says that it was joined", () => {
  const message = { content, stop_reason: "tool_use", usage: { output_tokens: 9 } };
  const [whole, streamed] = [message, messageEvents(message)].map((body) => readAnswered(bytes(body)));
  expect(lines(whole.messages)).toEqual([
    "assistant: thinking (thinks): Let me see.",
    'assistant: thinking (thinks): +{"signature":"s"}',
    "assistant: I will list it.",
    'assistant: tool_use · bash: {"command":"ls"}',
  ]);
  expect(lines(streamed.messages)).toEqual(lines(whole.messages));
  expect(streamed.fields.events.map(({ type }) => type)).toEqual([
    "message_start",
    "message_delta",
    "message_stop",
  ]);
  expect([whole.notes, streamed.notes]).toEqual([[], [expect.stringContaining("pieces are joined")]]);
});

test("a stream that breaks keeps its error and its last half line", () => {
  const error = { type: "error", error: { message: "Overloaded" } };
  const { fields } = readAnswered(bytes(`${messageEvents({ content }, [error])}data: {"type":"cont`));
  expect(fields.events.slice(1)).toEqual([error, 'data: {"type":"cont']);
});

test("text that spells an image's mark stays text, and an image elsewhere is never fetched", () => {
  const parts = [
    { type: "text", text: `mishap-blob:${hash}` },
    { type: "image_url", image_url: { url: "https://example.com/a.png" } },
  ];
  const [{ blocks }] = readSent(bytes({ messages: [{ role: "user", content: parts }] })).messages;
  expect(blocks.map(({ kind }) => kind)).toEqual(["text", "text"]);
});

test.each([
  ["<h1>Bad gateway</h1>", "no API's format"],
  ["", "empty"],
  ['{"content":"a","content":"b"}', "repeat a field"],
  ['{"id":12345678901234567890}', "a number"],
  [`{"content":${"[".repeat(200_000)}${"]".repeat(200_000)}}`.slice(0, -1), "no API's format"],
])("says how it differs from the stored bytes: %#", (body, note) => {
  expect(readAnswered(bytes(body)).notes).toEqual([expect.stringContaining(note)]);
});

test("says so of bytes that are not UTF-8, and not of another spacing or escape", () => {
  expect(readAnswered(Uint8Array.of(0xff)).notes[0]).toContain("not UTF-8");
  expect(readJson('{ "a" :\n "\\u00e9 b" }')).toEqual({ value: { a: "é b" }, exact: true });
});

test("no value of any body is dropped", async () => {
  const name = fc.constantFrom(
    ...[
      "messages",
      "input",
      "system",
      "tools",
      "choices",
      "message",
      "output",
      "content",
      "text",
      "role",
      "type",
    ],
    ...["name", "source", "data", "thinking", "reasoning", "tool_calls", "function", "action", "other"],
  );
  const { object } = fc.letrec((tie) => ({
    object: fc.dictionary(name, tie("value"), { maxKeys: 4 }),
    value: fc.oneof(
      { maxDepth: 6 },
      fc.constant("LEAF"),
      tie("object"),
      fc.array(tie("value"), { maxLength: 3 }),
    ),
  }));
  const leaves = (value) => JSON.stringify(value).split("LEAF").length;
  await fc.assert(
    fc.asyncProperty(object, async (body) => {
      for (const read of [readSent, readAnswered]) expect(leaves(read(bytes(body)))).toBe(leaves(body));
    }),
    { seed: 21, numRuns: 500 },
  );
});
