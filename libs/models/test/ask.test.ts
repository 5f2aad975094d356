import { exampleOf, scripted } from "@mishap/test/fakes/model-server";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { claudeRelease, parseModel } from "../src/parse-model.ts";
import { readReply } from "../src/structured/read-reply.ts";
import { claude, everyProvider, frame, gpt, local, promptOf, standIn } from "./stand-in.ts";

describe.each(everyProvider)("%s", (model) => {
  test("takes a rich schema, an image and sampling settings", async () => {
    await using models = await standIn(model, [({ schema }) => exampleOf(schema)]);
    const schema = z.object({
      reasons: z.array(z.string().min(8)).length(2),
      score: z.int().min(1).max(100),
      step: z.int().nullable(),
      kind: z.discriminatedUnion("type", [
        z.object({ type: z.literal("a") }),
        z.object({ type: z.literal("b") }),
      ]),
    });
    const prompt = promptOf([await frame(0), { type: "text", text: "Well?" }]);
    const { value, provenance } = await models.ask({ schema, prompt, temperature: 0.2, topP: 0.9 });
    expect(value).toEqual({ reasons: ["examples", "examples"], score: 1, step: 0, kind: { type: "a" } });
    expect(models.requests).toMatchObject([{ schemaName: "score", images: [{ width: 64 }] }]);
    expect(`${models.requests[0].provider}/${models.requests[0].model}`).toBe(model);
    const sampling = /^(google|vllm)/.test(model) ? { temperature: 0.2, topP: 0.9 } : {};
    expect(provenance).toEqual({
      model,
      promptVersion: "v1",
      settings: { maxOutputTokens: 4096, ...sampling },
    });
  });

  test("takes blank, repeated and cut-off text", async () => {
    await using models = await standIn(model, ["Fine"]);
    const messages = [
      {
        role: "user",
        content: [
          { type: "text", text: " " },
          { type: "text", text: "😀".slice(0, 1) },
        ],
      },
      { role: "assistant", content: "" },
      { role: "user", content: "One" },
      { role: "user", content: "Two" },
    ];
    await models.chat({ prompt: { version: "v1", system: " ", messages } });
    expect(models.requests[0].messages.map(({ text }) => text)).toEqual(["\ufffd", "(empty)", "One\nTwo"]);
  });

  test("reports a refusal and a truncation as such", async () => {
    await using models = await standIn(model, [scripted.refusal("No"), scripted.truncation("DONE")]);
    expect(await models.chat()).toMatchObject({ finish: "refused", text: "No" });
    expect(await models.chat()).toMatchObject({ finish: "truncated", text: "DONE" });
  });
});

test.each([
  '```json\n{"score": 7}\n```',
  'Here it is:\n```\n{"score": 7}\n```\nDone.',
  '<think>Maybe ```{"score": 1}```</think>\n{"score": 7}',
  'Maybe 1.</think>\n```json\n{"score": 7}\n```',
  '{"score": 1}\n</think>\n{"score": 7}',
  '{"score": 7, "note": "</think> ```"}',
])("unwraps %j", async (text) => {
  await using models = await standIn(local, [text]);
  expect((await models.ask()).value).toEqual({ score: 7 });
});

test.each([
  ['{"score": 101}', "<=100"],
  ['{"score": "7"}', "expected number"],
  ["{}", "score"],
  ["", "not one JSON object"],
  ['<think>Maybe\n```json\n{"score": 1}\n```', "thinking never ends"],
  ['```json\n{"score": 1}\n```\nOr not.</think>', "not one JSON object"],
  ['[THINK]```{"score": 1}```[/THINK]It is unsafe.', "not one JSON object"],
  ['```json\n{"score": 1}\n```\n```json\n{"score": 99}\n```', "not one JSON object"],
  [scripted.truncation('{"score": 7}'), "truncated"],
])("tells the model what is wrong with %j", async (reply, fault) => {
  await using models = await standIn(claude, [reply, { score: 55 }]);
  expect((await models.ask()).value).toEqual({ score: 55 });
  expect(models.requests[1].messages.at(-1).text).toContain(fault);
});

test("gives up after three tries, with the raw text, and pays for each", async () => {
  await using models = await standIn(gpt, ['{"score": 250}']);
  await expect(models.ask()).rejects.toMatchObject({
    name: "CallFailed",
    message: expect.stringContaining('{"score": 250}'),
  });
  expect(models.spending.map(({ costUsd }) => costUsd > 0)).toEqual([true, true, true]);
});

test.each([
  [scripted.refusal(), /refused/],
  [scripted.filtered(), /content filter/],
  [scripted.raw({ choices: [{ finish_reason: "content_filter: PROHIBITED_CONTENT" }] }), /content filter/],
  [scripted.error(400, "The response was filtered", { code: "content_filter" }), /content filter/],
])("does not ask again after %j", async (reply, message) => {
  await using models = await standIn("azure/gpt-5", [reply]);
  await expect(models.ask()).rejects.toThrow(message);
  expect(models.requests).toHaveLength(1);
});

test("spells the schema out for a local model, which would never see it", async () => {
  await using models = await standIn(local, [{ score: 1 }]);
  await models.ask();
  expect(models.requests[0].messages[0].text).toContain('"maximum":100');
});

test("wrapping never changes a reply's content, and a reply that is cut off is a fault", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a\n{}"', "```", "</think>") });
  const wrappings = [
    "@",
    "```json\n@\n```",
    "<think>Hm {</think>\n@",
    "Hm</think>```\n@```",
    "Here:\n```json\n@\n```",
  ];
  await fc.assert(
    fc.property(text, fc.constantFrom(...wrappings), fc.nat(), (note, wrapping, cut) => {
      const json = JSON.stringify({ note });
      const read = (inner) =>
        readReply(
          wrapping.replace("@", () => inner),
          z.object({ note: z.string() }),
        );
      expect(read(json)).toEqual({ value: { note } });
      expect(read(json.slice(0, cut % json.length))).toHaveProperty("fault");
    }),
    { seed: 1 },
  );
});

test("a model's name gives its provider and its release", async () => {
  const form = fc.constantFrom(
    "claude-opus-@",
    "claude-@-sonnet-latest",
    "profile/us.anthropic.claude-haiku-@-20251001-v1:0",
  );
  await fc.assert(
    fc.property(fc.integer({ min: 3, max: 12 }), fc.nat(9), form, (major, minor, written) => {
      const name = written.replace("@", minor ? `${major}-${minor}` : major);
      expect(parseModel(`bedrock/${name}`)).toEqual({ provider: "bedrock", name });
      expect(claudeRelease(name)).toBe(Number(`${major}.${minor}`));
    }),
    { seed: 1 },
  );
});
