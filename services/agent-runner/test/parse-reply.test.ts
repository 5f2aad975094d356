import { Action } from "@mishap/schemas/episodes/action";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { claudeActions } from "../src/agents/claude/claude-actions.ts";
import { OpenAiAction } from "../src/agents/openai/openai-actions.ts";
import { parseComputer13 } from "../src/agents/prompt/parse-computer-13.ts";
import { parseReply } from "../src/agents/prompt/parse-reply.ts";
import { readAction } from "../src/agents/read-action.ts";
import { Viewport } from "../src/agents/screen/viewport.ts";

const code = (source) => ({ type: "pyautogui", code: source });
const [done, fail, wait] = ["done", "fail", "wait"].map((type) => ({ type }));

test.each([
  ["a bare word", " DONE\n", [done]],
  ["fenced words", "```WAIT``` then ```\nFAIL\n``` or ```DONE\n```.", [wait, fail, done]],
  ["a word under a language tag", "```python\nDONE\n```", [done]],
  ["a word in prose", "I am DONE with the first part.", []],
  ["code and then a word", "```python\nf()\nDONE\n```", [code("f()"), done]],
  ["several blocks", "```py\nf()\n```\nNext:\n```\ng()\n```", [code("f()"), code("g()")]],
  ["semicolons", "```python\nwrite('cd a; ls'); f()\n```", [code("write('cd a; ls'); f()")]],
  ["a first word that is no tag", "```import os\nf()```", [code("import os\nf()")]],
  ["a tag on the code's line", "```python f()```", [code("f()")]],
  [
    "backticks in a string",
    "```python\nwrite('```sh')\nwrite('```')\n```",
    [code("write('```sh')\nwrite('```')")],
  ],
  [
    "an indented block",
    "1. Do:\n   ```python\n   if a:\n       f()\n   g()\n   ```",
    [code("if a:\n    f()\ng()")],
  ],
  ["Windows line ends", "```python\r\nf()\r\nDONE\r\n```", [code("f()"), done]],
  ["an unclosed block", "```python\nf()\nDONE", []],
  ["an empty block", "```python\n```", []],
])("reads %s", (_, reply, actions) => {
  expect(parseReply(reply)).toEqual(actions);
});

const typed = fc.string({ unit: fc.constantFrom(..."a ;\n'\"\\é{", "```", "DONE", "json") });
const halved = new Viewport({ width: 200, height: 100 }, { width: 100, height: 50 });

test("code arrives exactly, however its blocks are set out", async () => {
  const layout = fc.record({
    tag: fc.constantFrom("", "python", "py"),
    margin: fc.constantFrom("", "   ", "\t"),
    end: fc.constantFrom("\n", "\r\n"),
  });
  await fc.assert(
    fc.property(
      fc.array(fc.array(typed, { minLength: 1, maxLength: 3 })),
      layout,
      (blocks, { tag, margin, end }) => {
        const sources = blocks.map((texts) => texts.map((text) => `write(${JSON.stringify(text)})`));
        const lines = sources.flatMap((source) => ["Next:", `\`\`\`${tag}`, ...source, "```"]);
        expect(parseReply(lines.map((line) => margin + line).join(end))).toEqual(
          sources.map((source) => code(source.join("\n"))),
        );
      },
    ),
    { seed: 1 },
  );
});

test("computer_13 types exactly and clicks on the real screen, in any wrapping", async () => {
  const fence = (value) => `\`\`\`json\n${JSON.stringify(value)}\n\`\`\``;
  const wrap = fc.constantFrom(JSON.stringify, fence, (sent) => sent.map(fence).join("\nThen:\n"));
  await fc.assert(
    fc.property(typed, fc.nat(49), fc.boolean(), wrap, (text, at, nested, wrapped) => {
      const sent = [
        ["TYPING", { text }],
        ["CLICK", { x: at, y: at }],
      ].map(([action_type, parameters]) =>
        nested ? { action_type, parameters } : { action_type, ...parameters },
      );
      expect(parseComputer13(wrapped(sent), halved)).toEqual({
        actions: [
          { type: "type", text },
          { type: "click", x: 2 * at, y: 2 * at },
        ],
      });
    }),
    { seed: 1 },
  );
});

test("Claude's chords give their keys", async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.constantFrom("ctrl", "Alt", "super"), { minLength: 1 }),
      fc.constantFrom("S", "+", "-", "Page_Down"),
      (held, last) => {
        const keys = [...held, last];
        expect(claudeActions(halved).parse({ action: "key", text: keys.join("+") }).actions).toEqual([
          { type: "key", keys: keys.map((key) => key.toLowerCase()) },
        ]);
      },
    ),
    { seed: 1 },
  );
});

test("whatever a model sends gives valid actions or a fault", async () => {
  const names =
    "click left_click left_click_drag drag drag_to scroll key hold_key keypress hotkey type typing wait zoom";
  const or = (usual) => fc.oneof({ arbitrary: usual, weight: 6 }, fc.jsonValue({ maxDepth: 1 }));
  const number = or(fc.integer({ min: -2, max: 50 }));
  const numbers = "x y dx dy scroll_x scroll_y scroll_amount duration"
    .split(" ")
    .map((field) => [field, number]);
  const fields = fc.record({
    ...Object.fromEntries(numbers),
    coordinate: fc.tuple(number, number),
    text: or(typed),
    keys: or(fc.array(typed, { maxLength: 2 })),
    scroll_direction: or(fc.constant("up")),
  });
  await fc.assert(
    fc.property(fc.constantFrom(...names.split(" ")), fields, (name, rest) => {
      const readings = [
        readAction(claudeActions(halved), { action: name, ...rest }).value?.actions ?? [],
        readAction(OpenAiAction, { type: name, ...rest }).value ?? [],
        parseComputer13(JSON.stringify({ action_type: name.toUpperCase(), ...rest }), halved).actions,
      ];
      for (const action of readings.flat()) expect(Action.safeParse(action).error).toBeUndefined();
    }),
    { seed: 1, numRuns: 150 },
  );
});
