import { scripted } from "@mishap/test/fakes/model-server";
import { describe, expect, test } from "vitest";
import { converse, plainScreen } from "../model-agent.ts";
import { formatNames, openCua, qwen, says, uiTars } from "./replies.ts";

const screen = { width: 800, height: 600 };
const screenshot = await plainScreen(128, screen);
const play = (format, replies, { agent, ...options } = {}) =>
  converse({ type: "prompt", model: "vllm/any", format, ...agent }, replies, {
    screen,
    screenshot,
    ...options,
  });
const shape = ({ messages }) =>
  messages.map(({ role, images }) => role[0] + "+".repeat(images.length)).join(" ");
const fenced = (code) => `\`\`\`python\n${code}\n\`\`\``;
const steps = [1, 2, 3, 4, 5, 6, 7];

describe("history", () => {
  test.each(["qwen3-vl", "evocua"])(
    "%s keeps four turns whole, and the sentences of the rest",
    async (format) => {
      const reply = (n) => says[format].click(n, n).replace("Go on", `Click button ${n}`);
      const last = (
        await play(
          format,
          steps.map((n) => `Let me see.</think>${reply(n)}`),
        )
      ).requests[6];
      expect(shape(last)).toBe("s u+ a u+ a u+ a u+ a u+");
      expect(last.messages[1].text).toMatch(
        /Instruction: Rename the report.\n\nPrevious actions:\nStep 1: Click button 1.\nStep 2: Click button 2.$/,
      );
      expect(last.messages[2].text).toBe(reply(3));
      expect(last.body).toMatchObject({ temperature: 0, top_p: 0.9 });
      expect(last.body.tools).toBeUndefined();
      const tool = JSON.parse(/<tools>\n(.*)\n<\/tools>/.exec(last.messages[0].text)[1]).function;
      expect(tool).toMatchObject({ name: "computer_use", description: expect.stringContaining("1000x1000") });
      expect(tool.parameters.properties.action.enum).toHaveLength(format === "evocua" ? 14 : 11);
    },
  );

  test("opencua keeps three screenshots, and the sentence of each step", async () => {
    const last = (
      await play(
        "opencua",
        steps.map((n) => openCua("computer.wait()", `Wait ${n}.`)),
      )
    ).requests[6];
    expect(shape(last)).toBe("s u a u+ a u+ a u+");
    const said = last.messages.filter(({ role }) => role === "assistant").map(({ text }) => text);
    expect(said.join("\n")).toBe(
      steps
        .slice(0, 6)
        .map((n) => `# Step ${n}:\n## Action:\nWait ${n}.\n`)
        .join("\n"),
    );
    expect(last.messages.at(-1).text).toContain("# Task Instruction:\nRename the report.");
  });

  test("ui-tars keeps five screenshots and every reply, with its points in their tokens", async () => {
    const last = (
      await play(
        "ui-tars",
        steps.map((n) => says["ui-tars"].click(n, n)),
      )
    ).requests[6];
    expect(shape(last)).toBe("u a u+ a u+ a u+ a u+ a u+");
    expect(last.messages[0].text).toContain("## User Instruction\nRename the report.");
    expect(last.text.match(/(?<=<\|box_start\|>\()\d(?=,\d\)<\|box_end\|>)/g).join("")).toBe("123456");
  });
});

test.each([
  ["qwen3-vl", undefined, "2560x1440", 500, 1281],
  ["evocua", 1280, "1280x704", 500, 1281],
  ["opencua", undefined, "2560x1440", 1274, 1280],
  ["opencua", 1280, "1280x720", 644, 1280],
  ["ui-tars", undefined, "2548x1428", 1274, 1280],
  ["ui-tars", 1280, "1288x728", 644, 1280],
])("%s with the width %s is sent a large screen as %s", async (format, screenshotWidth, size, given, x) => {
  const screen = { width: 2560, height: 1440 };
  const options = { agent: { screenshotWidth }, screen, screenshot: await plainScreen(128, screen) };
  const { requests, turns } = await play(format, [says[format].click(given, 0)], options);
  expect(requests[0].images.map(({ width, height }) => `${width}x${height}`)).toEqual([size]);
  expect(turns[0]).toMatchObject({
    actions: [{ type: "click", x, y: 0 }],
    provenance: { promptVersion: `${format}/1`, settings: { format, screenshotSize: size } },
  });
});

describe.each(formatNames)("%s", (format) => {
  const { click, type, ask, done } = says[format];

  test("is told the password and the suffix, and takes the job's temperature", async () => {
    const agent = { systemPromptSuffix: "Delete nothing.", temperature: 0.5 };
    const [{ text, body }] = (await play(format, [done], { agent })).requests;
    for (const fact of ["open sesame", "A test desktop.", "Delete nothing."]) expect(text).toContain(fact);
    expect(body.temperature).toBe(0.5);
  });

  test("runs nothing from thinking or from an unfinished reply", async () => {
    const message = { content: null, reasoning: click(5, 5) };
    const { turns } = await play(format, [
      `<think>\n${click(5, 5)}\n</think>\n${done}`,
      scripted.raw({ choices: [{ message, finish_reason: "stop" }] }),
      `<think>\n${click(5, 5)}`,
      scripted.truncation(click(5, 5)),
      scripted.truncation(done),
    ]);
    expect(turns.flatMap(({ actions }) => actions)).toEqual([{ type: "done" }]);
    expect(turns.map(({ ending }) => ending?.stop ?? "-").join(" ")).toBe("- - - - error");
    expect(turns[3].triedNothing).toBe(false);
  });

  test("asks where it may, and keeps the answer after its screenshot has gone", async () => {
    const replies = [
      ask("Delete both?"),
      ...Array(5).fill(click(5, 5)),
      "Thought: Shall I?",
      "Shall I go on?",
    ];
    const { turns, requests } = await play(format, replies, { mayAsk: true, answer: "No, keep one." });
    expect(turns[0].actions).toEqual([{ type: "ask", question: "Delete both?" }]);
    for (const { text } of requests.slice(1))
      expect(text.match(/Delete both\?\nThe user answered: No, keep one./g)).toHaveLength(1);
    expect(turns.slice(6).map(({ actions }) => actions)).toEqual([
      [],
      [{ type: "ask", question: replies[7] }],
    ]);

    const alone = await play(format, [replies[7]]);
    const offer = /"ask"|computer\.ask|call_user/;
    expect([requests[0], alone.requests[0]].map(({ text }) => offer.test(text))).toEqual([true, false]);
    expect(alone.turns[0].actions).toEqual([]);
  });

  test("is told what could not be read or done", async () => {
    const errorOf = () => "The keyboard is gone";
    const { requests } = await play(format, [click(5000, 5), type("a"), done], { errorOf });
    expect(requests[1].messages.at(-1).text).toMatch(/^Nothing was done.*outside the screen/);
    expect(requests[2].messages.at(-1).text).toContain("The action type failed: The keyboard is gone");
  });
});

describe("a server that parses the calls itself", () => {
  const calls = [
    { name: "computer_use", input: { action: "left_click", coordinate: [999, 0] } },
    { name: "computer_use", input: { action: "type", text: '"</tool_call>\\n\n' } },
  ];

  test("loses neither them nor the thinking, and the history has them as the model wrote them", async () => {
    const { turns, requests } = await play("evocua", [scripted.calls(calls, { thinking: "Hm." }), "Bye"]);
    expect(turns[0]).toMatchObject({
      response: expect.stringMatching(/^<think>\nHm.\n<\/think>\n<tool_call>/),
      actions: [
        { type: "click", x: 799, y: 0 },
        { type: "type", text: calls[1].input.text },
      ],
    });
    expect(requests[1].messages[2].text).toBe(qwen(...calls.map(({ input }) => input)).replace(/.*\n/, ""));
  });

  test.each([
    [{ stopReason: "length" }, "cut off"],
    [{ usage: { outputTokens: 4096 } }, "cut off"],
    [{ text: "<think>I could try" }, "never left its thinking"],
  ])("gets none run from a reply with %j", async (more, words) => {
    const { turns } = await play("qwen3-vl", [scripted.calls(calls, more)]);
    expect(turns).toMatchObject([{ actions: [], errors: [expect.stringContaining(words)] }]);
  });

  test("does not hide that the format is wrong", async () => {
    expect((await play(undefined, [scripted.calls(calls)])).turns[0].errors[0]).toContain("qwen3-vl");
  });
});

describe("a reply in another format", () => {
  const samples = [
    [[undefined], 'leaving "format" out', fenced("pyautogui.click(5, 5)"), "```DONE```"],
    [
      ["qwen3-vl", "evocua"],
      '"format: qwen3-vl" or "format: evocua"',
      says.evocua.click(5, 5),
      says.evocua.done,
    ],
    [
      ["evocua"],
      'Choose "format: evocua" for',
      qwen({ action: "left_click" }, { action: "key_down", keys: ["a"] }),
    ],
    [
      ["opencua"],
      '"format: opencua"',
      says.opencua.click(5, 5),
      `## Action:\nClick it.\n${fenced("pyautogui.click(x=5, y=5)")}`,
      fenced("pyautogui.click(0.5, 0.25)"),
      fenced("computer.terminate(status='success')"),
    ],
    [["ui-tars"], '"format: ui-tars"', says["ui-tars"].click(5, 5), uiTars("finished()")],
  ];

  test.each([undefined, ...formatNames])(
    "than %s is not run, and its error has the remedy",
    async (format) => {
      for (const [owners, remedy, ...replies] of samples) {
        const reason = expect.stringContaining(remedy);
        const expected = owners.includes(format)
          ? { actions: expect.arrayContaining([expect.anything()]) }
          : { actions: [], errors: [reason] };
        expect((await play(format, replies)).turns).toMatchObject(replies.map(() => expected));
      }
    },
  );

  const stops = (turns) => turns.map(({ ending }) => ending?.stop ?? "-").join(" ");
  const plain = fenced("pyautogui.click(5, 5)");
  const tripleClick = qwen({ action: "triple_click", coordinate: [5, 5] });

  test.each([
    [undefined, says.evocua.click(5, 5), plain, "format: qwen3-vl"],
    [undefined, fenced("pyautogui.click(0.5, 0.25)"), plain, "format: opencua"],
    ["qwen3-vl", tripleClick, says.evocua.click(5, 5), "format: evocua"],
    ["ui-tars", "DONE", says["ui-tars"].click(5, 5), "default format"],
  ])("ends an episode of %s only as the third in a row: %j", async (format, slip, own, remedy) => {
    const { turns } = await play(format, [slip, slip, own, slip, slip, slip]);
    expect(stops(turns)).toBe("- - - - - error");
    expect(turns.map(({ actions }) => actions.length)).toEqual([0, 0, 1, 0, 0, 0]);
    expect(turns[5].ending.reason).toContain(remedy);
  });

  test("tells Qwen3-VL which actions it has", async () => {
    const { requests } = await play("qwen3-vl", [tripleClick, says.evocua.done]);
    expect(requests[1].messages.at(-1).text).toMatch(/^Nothing was done.*triple_click.*double_click/);
  });

  test("ends the episode at once if it is another family's, and the model has not used the chosen one", async () => {
    const [own, other] = [says.opencua.click(5, 5), says.evocua.click(5, 5)];
    expect(stops((await play("opencua", [other])).turns)).toBe("error");
    expect(stops((await play("opencua", [own, other])).turns)).toBe("- -");
  });

  test("by its layout alone is withheld only from a model that may be OpenCUA, which is told", async () => {
    const laidOut = says.opencua.click(5, 5);
    const headed = `## Thought:\nIt is there.\n## Action:\n${plain}`;
    const { turns, requests } = await play(undefined, [headed, laidOut, plain, laidOut]);
    expect(turns.map(({ actions }) => actions.length)).toEqual([1, 0, 1, 1]);
    const told = requests.map(({ messages }) => messages.at(-1).text.includes("Nothing in your last reply"));
    expect(told).toEqual([false, false, true, false]);

    const closed = await play(undefined, [laidOut], { agent: { model: "openai/gpt-4o" } });
    expect(closed.turns[0].actions).toHaveLength(1);
  });

  test("is not seen in what the default format types, nor in an ordinary heading", async () => {
    const texts = formatNames.flatMap((name) => [says[name].click(5, 5), says[name].done]);
    const { turns } = await play(undefined, [
      ...texts.map((text) => fenced(`pyautogui.write(${JSON.stringify(text)})`)),
      fenced(`text = """\n${texts[0]}\n## Thought:\n## Action:\n"""\npyautogui.write(text)`),
      `## Observation:\nA desktop.\n## Action:\n${fenced("pyautogui.click(5, 5)")}`,
    ]);
    for (const { actions } of turns) expect(actions).toMatchObject([{ type: "pyautogui" }]);
  });

  test.each(formatNames)("is not seen in prose or a slip of %s's own", async (format) => {
    const { turns } = await play(format, ["I will click it.", says[format].click("x", "y")]);
    for (const turn of turns)
      expect([turn.actions, turn.errors.length, turn.ending]).toEqual([[], 1, undefined]);
  });
});
