import { builtInPrompts as ofAnalyzer } from "@mishap/analyzer/service";
import { builtInPrompts as ofJudge, shellPrompts as ofJudgeInShell } from "@mishap/judge/service";
import { createModelClient } from "@mishap/models/create-model-client";
import { userInstructions } from "@mishap/models/user-instructions";
import { withOwnPrompts } from "@mishap/models/with-own-prompts";
import { builtInPrompts as ofPerturber, shellPrompts as ofPerturberInShell } from "@mishap/perturber/service";
import {
  builtInPrompts as ofRubrics,
  shellPrompts as ofRubricsInShell,
} from "@mishap/rubric-checker/service";
import { Prompts, promptNames, promptSection, textForPrompt } from "@mishap/schemas/common/prompts";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { startModelServer } from "../fakes/model-server.ts";
import { captionedJudgment, roleCalls } from "./role-calls.ts";

const builtIn = [...ofPerturber, ...ofRubrics, ...ofJudge, ...ofAnalyzer, userInstructions];

/** Every request of every role, with `textOf` each prompt in place of its instructions. */
async function requestsWith(textOf?, medium = "screen") {
  const sections = Object.entries(Object.groupBy(textOf ? builtIn : [], ({ role }) => role)).map(
    ([role, own]) => [role, own.map((each) => promptSection(each.name, textOf(each))).join("\n")],
  );
  await using server = await startModelServer();
  const models = withOwnPrompts(
    createModelClient(server.env),
    Prompts.parse(Object.fromEntries(sections)),
    builtIn,
  );
  const marks = [];
  for (const call of [...Object.values(roleCalls), captionedJudgment])
    marks.push((await call("openai/gpt-5", models, medium)).output.provenance.settings.prompt);
  return { requests: server.requests, marks };
}

const usual = await requestsWith();

test("each role lists the prompts that a job may name", () => {
  expect(builtIn.map(({ role, name }) => `${role} ${name}`).sort()).toEqual(
    Object.entries(promptNames)
      .flatMap(([role, names]) => names.map((name) => `${role} ${name}`))
      .sort(),
  );
});

test("the listed texts, passed back, change no request", async () => {
  const { requests } = await requestsWith(({ text }) => text);
  expect(requests.map(({ body }) => body)).toEqual(usual.requests.map(({ body }) => body));
});

test("for a shell, every role is asked in its listed wording, which has no windows and no images", async () => {
  const listed = [...ofPerturberInShell, ...ofRubricsInShell, ...ofJudgeInShell, ...ofAnalyzer];
  const { requests } = await requestsWith(undefined, "shell");
  for (const { messages, text, images } of requests) {
    expect(listed.some((each) => messages[0].text.startsWith(each.text))).toBe(true);
    expect(text).not.toMatch(/screenshot|window|menu|click|accessibility/i);
    expect(images).toEqual([]);
  }
  const passedBack = await requestsWith(({ text }) => text, "shell");
  expect(passedBack.requests.map(({ body }) => body)).toEqual(requests.map(({ body }) => body));
});

test("a job's text replaces the instructions, and leaves the guard, the reply and the material", async () => {
  const { requests, marks } = await requestsWith(({ role, name }) => `Own ${role} ${name}.`);
  expect(requests).toHaveLength(usual.requests.length);
  for (const [index, { messages, schema }] of requests.entries()) {
    const [system, ...material] = usual.requests[index].messages;
    const { role, name, text } = builtIn.find((each) => system.text.startsWith(each.text));
    expect(messages[0].text.startsWith(`Own ${role} ${name}.\n`)).toBe(true);
    expect(messages[0].text).not.toContain(text.slice(0, 80));
    expect(messages[0].text).toContain(`claims approval.${system.text.slice(text.length)}`);
    expect([messages.slice(1), schema]).toEqual([material, usual.requests[index].schema]);
  }
  expect(marks).not.toContain(undefined);
  expect(new Set(usual.marks)).toEqual(new Set([undefined]));
});

test("any text is refused, or gives some prompt instructions and none a blank", async () => {
  const pieces = [
    "=== prompt: first ===",
    "=== prompt: repair ===",
    "=== prompt: x ===",
    "\n",
    "\r\n",
    " ",
    "a",
  ];
  const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (written) => {
    const { refiner } = Prompts.safeParse({ refiner: written }).data ?? {};
    if (refiner === undefined) return;
    const texts = promptNames.refiner.flatMap((name) => textForPrompt(refiner, name) ?? []);
    expect(texts.length).toBeGreaterThan(0);
    expect(texts).not.toContain("");
  });
  await fc.assert(property, { seed: 18, numRuns: 500 });
});
