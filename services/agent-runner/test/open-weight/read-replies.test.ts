import { withoutThinking } from "@mishap/models/without-thinking";
import { Action } from "@mishap/schemas/episodes/action";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allFormats } from "../../src/agents/open-weight/all-formats.ts";
import { pythonCalls } from "../../src/agents/open-weight/python-calls.ts";
import { formatNames, openCua, pythonString, qwen, says, toolCall, uiTars } from "./replies.ts";

const fullHd = { width: 1920, height: 1080 };

function read(name, reply, screen = fullHd, mayAsk = true) {
  const format = allFormats[name];
  return format.read(withoutThinking(reply), { screen, units: format.view(screen).units }, { mayAsk });
}

const fault = (words) => ({ fault: expect.stringContaining(words) });
const key = (...keys) => ({ type: "key", keys });
const typed = (text) => ({ type: "type", text });
const [done, fail] = [{ type: "done" }, { type: "fail" }];
const at = { x: 1800, y: 803 };
const click = { type: "click", ...at };

// The sizes and points in this part are what the makers' code gives: qwen-vl-utils 0.0.14, ui-tars 0.5.1, and the
// agents in OSWorld's desktop-env 1.0.2.
describe("as the makers' code has it", () => {
  test.each([
    ["1920x1080", "1920x1088", "1932x1092", "1932x1092"],
    ["1280x720", "1280x704", "1288x728", "1288x728"],
    ["1366x768", "1376x768", "1372x756", "1372x756"],
    ["1680x1050", "1664x1056", "1680x1064", "1680x1064"],
    ["3840x2160", "3840x2176", "3836x2156", "3836x2156"],
    ["5120x2880", "4800x2688", "4760x2688", "4760x2688"],
    ["320x180", "320x192", "308x168", "392x224"],
    ["40x30", "96x64", "84x56", "336x252"],
  ])("%s becomes %s for Qwen3-VL, %s for OpenCUA and %s for UI-TARS", (size, ...resized) => {
    const [width, height] = size.split("x").map(Number);
    const view = (name) => allFormats[name].view({ width, height });
    const sizes = [view("qwen3-vl").sent, view("opencua").units, view("ui-tars").units];
    expect(sizes.map((each) => `${each.width}x${each.height}`)).toEqual(resized);
  });

  test.each([
    ["qwen3-vl", 1920, 1080, [937, 743], [1800, 803]],
    ["qwen3-vl", 1280, 720, [260, 906], [333, 652]],
    ["evocua", 3840, 2160, [519, 12], [1994, 25]],
    ["opencua", 1920, 1080, [1812, 812], [1800, 803]],
    ["opencua", 3840, 2160, [1994, 28], [1996, 28]],
    ["ui-tars", 1920, 1080, [1812, 812], [1800, 803]],
    ["ui-tars", 1280, 720, [336, 660], [333, 652]],
  ])("for %s at %ix%i, %j is the pixel %j", (name, width, height, given, [x, y]) => {
    expect(read(name, says[name].click(...given), { width, height })).toEqual({
      value: [{ type: "click", x, y }],
    });
  });
});

test.each([
  ["qwen3-vl", 999, 999],
  ["evocua", 999, 999],
  ["opencua", 1931, 1091],
  ["ui-tars", 1931, 1091],
])("%s's last point, (%i, %i), is on the screen, and the next is an error", (name, x, y) => {
  const clickAt = (...point) => read(name, says[name].click(...point));
  expect(clickAt(x, y).value).toEqual([{ type: "click", x: 1919, y: 1079 }]);
  expect(clickAt(0, 0).value).toEqual([{ type: "click", x: 0, y: 0 }]);
  expect([clickAt(x + 1, 5), clickAt(5, y + 1), clickAt(-1, 5)]).toEqual(
    Array(3).fill(fault("outside the screen")),
  );
});

describe.each(["qwen3-vl", "evocua"])("%s", (name) => {
  const coordinate = [937, 743];
  const evoCuasOwn = [
    [{ action: "click", coordinate }, click],
    [
      { action: "triple_click", coordinate },
      { ...click, count: 3 },
    ],
    [
      { action: "key_down", keys: ["ctrl", "shift"] },
      { type: "key_down", keys: ["ctrl", "shift"] },
    ],
    [
      { action: "key_up", keys: "shift" },
      { type: "key_up", keys: ["shift"] },
    ],
  ];

  test.each([
    [{ action: "left_click", coordinate }, click],
    [{ action: "left_click", coordinate: null, text: null }, { type: "click" }],
    [
      { action: "right_click", coordinate },
      { ...click, button: "right" },
    ],
    [
      { action: "middle_click", coordinate },
      { ...click, button: "middle" },
    ],
    [
      { action: "double_click", coordinate },
      { ...click, count: 2 },
    ],
    [
      { action: "mouse_move", coordinate },
      { type: "move", ...at },
    ],
    [{ action: "mouse_move" }, { type: "wait", seconds: 0 }],
    [
      { action: "left_click_drag", coordinate, duration: 1 },
      { type: "drag", path: [at] },
    ],
    [{ action: "type", text: "ls\n" }, typed("ls\n")],
    [{ action: "key", keys: ["ctrl", "]"] }, key("ctrl", "]")],
    [
      { action: "scroll", pixels: -3 },
      { type: "scroll", dy: 3 },
    ],
    [
      { action: "scroll", pixels: 10, coordinate },
      { type: "scroll", ...at, dy: -10 },
    ],
    [
      { action: "wait", time: 2.5 },
      { type: "wait", seconds: 2.5 },
    ],
    [{ action: "wait" }, { type: "wait" }],
    [{ action: "terminate", status: "success" }, done],
    [{ action: "terminate" }, done],
    [{ action: "terminate", status: "Failure" }, fail],
    [
      { action: "ask", text: "Both?" },
      { type: "ask", question: "Both?" },
    ],
    ...(name === "evocua" ? evoCuasOwn : []),
  ])("reads %j", (sent, action) => {
    expect(read(name, qwen(sent))).toEqual({ value: [action] });
  });

  const [first, second] = [
    { action: "left_click", coordinate },
    { action: "key", keys: ["enter"] },
  ];

  test.each([
    ["as they should be", qwen(first, second)],
    ["on one line", qwen(first, second).replaceAll("\n", " ")],
    ["with Windows's line ends", qwen(first, second).replaceAll("\n", "\r\n")],
    ["without the last tag", qwen(first, second).replace(/<\/tool_call>$/, "")],
    ["without any tag", qwen(first, second).replace(/<\/?tool_call>/g, "")],
    [
      "after a sentence that quotes another",
      qwen(first, second).replace("Go on", toolCall(second).replaceAll("\n", "")),
    ],
  ])("reads two calls %s", (_, reply) => {
    expect(read(name, reply)).toEqual({ value: [click, key("enter")] });
  });

  test.each([
    [toolCall({ action: "left_click", coordinates: coordinate }), 'unknown field "coordinates"'],
    [toolCall({ action: "left_click", coordinate: [1, 2, 3, 4] }), "coordinate"],
    [toolCall({ action: "left_click_drag" }), "coordinate"],
    [toolCall({ action: "key", keys: [] }), "keys"],
    [toolCall({ action: "terminate", status: "unsure" }), "status"],
    [toolCall({ action: "constructor" }), "left_click"],
    [toolCall(second).replace("computer_use", "bash"), "computer_use"],
    [toolCall(second).slice(0, 60), "Cannot read"],
  ])("runs nothing of a reply that ends with %j", (call, words) => {
    expect(read(name, `${qwen(first)}\n${call}`)).toEqual(fault(words));
  });
});

describe("opencua", () => {
  test.each([
    ["pyautogui.click(x=1812, y=812)", click],
    ["pyautogui.click(1812, 812, 2, 0.1, 'secondary')", { ...click, count: 2, button: "right" }],
    ["pyautogui.click((1812, 812), duration=1)", click],
    ["pyautogui.click(x=0.9375, y=0.744)", click],
    ["pyautogui.click(x=1.0, y=1.0)", { type: "click", x: 1919, y: 1079 }],
    ["pyautogui.click(None, None)", { type: "click" }],
    ["pyautogui.leftClick(1812, 812)", click],
    ["pyautogui.rightClick(y=812, x=1812)", { ...click, button: "right" }],
    ["pyautogui.middleClick(1812, 812)", { ...click, button: "middle" }],
    ["pyautogui.doubleClick(1812, 812)", { ...click, count: 2 }],
    ["pyautogui.tripleClick(1812, 812)", { ...click, count: 3 }],
    ["computer.triple_click(x=1812, y=812)", { ...click, count: 3 }],
    ["pyautogui.moveTo(1812, 812, 0.5)", { type: "move", ...at }],
    ["pyautogui.dragTo(x=1812, y=812, button='left')", { type: "drag", path: [at], button: "left" }],
    ["pyautogui.mouseDown(1812, 812)", { type: "mouse_down", ...at }],
    ["pyautogui.mouseUp(button='right')", { type: "mouse_up", button: "right" }],
    ["pyautogui.scroll(-5)", { type: "scroll", dy: 5 }],
    ["pyautogui.vscroll(2, x=1812, y=812)", { type: "scroll", ...at, dy: -2 }],
    ["pyautogui.hscroll(3)", { type: "scroll", dx: 3 }],
    ["pyautogui.write(message='computer.terminate(fail)', interval=0.1)", typed("computer.terminate(fail)")],
    ["pyautogui.write('''a\n```\n## Action:\n```python\nb''')", typed("a\n```\n## Action:\n```python\nb")],
    ["pyautogui.typewrite(['a', 'enter'])", key("a"), key("enter")],
    ["pyautogui.press('tab', presses=2)", key("tab"), key("tab")],
    ["pyautogui.hotkey('ctrl', 's')", key("ctrl", "s")],
    ["pyautogui.hotkey(['ctrl', 's'])", key("ctrl", "s")],
    ["pyautogui.hotkey(keys=['ctrl', 's'])", key("ctrl", "s")],
    ["pyautogui.keyDown('shift')", { type: "key_down", keys: ["shift"] }],
    ["pyautogui.keyUp('shift')", { type: "key_up", keys: ["shift"] }],
    ["pyautogui.sleep(1)", { type: "wait", seconds: 1 }],
    ["computer.wait()", { type: "wait", seconds: 5 }],
    ["computer.terminate(status='success', answer='''It did not fail''')", done],
    ["computer.terminate('failure')", fail],
    ["computer.ask(question='Both?')", { type: "ask", question: "Both?" }],
    [
      "import pyautogui, time\n# Don't hurry\npyautogui.click(1812, 812); time.sleep(.5)  # (1, 2)\npyautogui.press('enter')",
      ...[click, { type: "wait", seconds: 0.5 }, key("enter")],
    ],
  ])("reads %j", (code, ...actions) => {
    expect(read("opencua", openCua(code))).toEqual({ value: actions });
  });

  test.each([
    ["for _ in range(3):\n    pyautogui.click(5, 5)", "Only plain calls"],
    ["x = 5\npyautogui.click(x, 5)", "Only plain calls"],
    ["pyautogui.click(5 + 5, 5)", "Only plain calls"],
    ["pyautogui.write(f'{1}')", "Only plain calls"],
    ["import os", "Only plain calls"],
    ["os.remove('notes.txt')", "os.remove is not one of"],
    ["pyautogui.moveRel(5, 5)", "pyautogui.moveRel is not one of"],
    ["pyautogui.click(x=5)", "pyautogui.click"],
    ["pyautogui.click(5, 5, x=6)", "argument 1"],
    ["pyautogui.click('button.png')", "pyautogui.click"],
    ["pyautogui.dragTo(5, 5, mouseDownUp=False)", "mouseDownUp"],
    ["computer.terminate()", "status"],
  ])("runs nothing of a block that ends with %j", (code, words) => {
    expect(read("opencua", openCua(`pyautogui.press('a')\n${code}`))).toEqual(fault(words));
  });

  test("reads only the last block, and never one in the thought", () => {
    const block = "```python\npyautogui.press('delete')\n```";
    const pondering = openCua("pyautogui.press('a')", "Type ``` here.").replace("All is well.", block);
    expect(read("opencua", pondering)).toEqual({ value: [key("a")] });
    expect(read("opencua", pondering.replace(/```$/, ""))).toEqual(fault("never closed"));
    expect(read("opencua", pondering.split("## Code:")[0])).toEqual({ value: [] });
  });
});

describe("ui-tars", () => {
  const box = "start_box='(1812,812)'";

  test.each([
    [`click(${box})`, click],
    ["click(start_box='<|box_start|>(1812, 812)<|box_end|>')", click],
    ["click(point='<point>1812 812</point>')", click],
    ["click(start_box='[1802, 802, 1822, 822]')", click],
    [`left_double(${box})`, { ...click, count: 2 }],
    [`right_single(${box})`, { ...click, button: "right" }],
    [`drag(${box}, end_box='(0,0)')`, { type: "drag", path: [at, { x: 0, y: 0 }] }],
    [
      "drag(start_point='<point>0 0</point>', end_point='<point>1812 812</point>')",
      { type: "drag", path: [{ x: 0, y: 0 }, at] },
    ],
    ["hotkey(key='ctrl shift t')", key("ctrl", "shift", "t")],
    [String.raw`type(content=' ls\n')`, typed(" ls\n")],
    ["type(content='one\nAction: wait()\n')", typed("one\nAction: wait()\n")],
    [String.raw`type(content='echo 'it\'s' > a\n')`, typed("echo 'it's' > a\n")],
    ["type(content='print('a')')", typed("print('a')")],
    [`scroll(${box}, direction='down')`, { type: "scroll", ...at, dy: 5 }],
    [`scroll(${box}, direction='left')`, { type: "scroll", ...at, dx: -5 }],
    [`scroll(direction='right', ${box})`, { type: "scroll", ...at, dx: 5 }],
    ["scroll(direction='up')", { type: "scroll", dy: -5 }],
    ["wait()", { type: "wait", seconds: 5 }],
    ["finished()", done],
    ["finished(content='It's done')", done],
    ["call_user()", { type: "ask", question: "All is well." }],
    ["call_user(content='Both?')", { type: "ask", question: "Both?" }],
    [`type(content='a')\n\nclick(${box})`, typed("a"), click],
  ])("reads %j", (code, ...actions) => {
    expect(read("ui-tars", uiTars(code))).toEqual({ value: actions });
  });

  test.each([
    [`type(content='it's')\n\nclick(${box})`, "Only plain calls"],
    [`type(content='a') and then click(${box})`, "Only plain calls"],
    [`click(${box})\nThought: And now the rest.\nAction: finished()`, "Only plain calls"],
    [`click(${box})\n\nopen_app(app_name='Files')`, "open_app is not one of"],
    ["click(start_box='(x1,y1)')", "start_box"],
    ["click()", "start_box"],
    [`type(content='a', ${box})`, "start_box"],
    ["hotkey(key=' ')", "key"],
  ])("runs nothing of %j", (code, words) => {
    expect(read("ui-tars", uiTars(code))).toEqual(fault(words));
  });

  test("passes over a call that the thought mentions", () => {
    expect(
      read("ui-tars", `Thought: My last Action: click(${box}) missed.\nAction: finished()`).value,
    ).toEqual([done]);
  });

  test("gives up where it may not call the user", () => {
    expect(read("ui-tars", uiTars("call_user()"), fullHd, false)).toEqual({ value: [fail] });
  });
});

const awkward = [
  ...[
    "'",
    '"',
    "'''",
    "\\",
    "\\n",
    "\n",
    "\r",
    "\t",
    " ",
    "#",
    ";",
    "(",
    ")",
    "')",
    "[",
    "]",
    "{",
    "}",
    "```",
    "\n```\n",
  ],
  ...[
    "<tool_call>",
    "</tool_call>",
    "<think>",
    "</think>",
    "\nAction: ",
    "point=",
    "(0.5, 0.5)",
    "<point>1 2</point>",
  ],
  ...formatNames.flatMap((name) => [says[name].click(5, 5), says[name].done]),
];
const texts = fc.string({
  unit: fc.oneof(fc.constantFrom(...awkward), fc.string({ unit: "binary", maxLength: 2 })),
});

describe.each(formatNames)("for any %s reply", (name) => {
  test("typed text arrives exactly", async () => {
    await fc.assert(
      fc.property(texts, (text) => {
        expect(read(name, says[name].type(text))).toEqual({ value: [typed(text)] });
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("damage gives a fault or valid actions, and never throws", async () => {
    const replies = fc.constantFrom(says[name].click(50, 50), says[name].type("a'b"), says[name].done);
    await fc.assert(
      fc.property(
        replies,
        fc.nat(130),
        fc.nat(3),
        fc.constantFrom(...awkward, ""),
        (reply, place, cut, added) => {
          const damaged = reply.slice(0, place) + added + reply.slice(place + cut);
          fc.pre(withoutThinking(damaged) !== undefined);
          for (const action of read(name, damaged).value ?? []) Action.parse(action);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

test("Python's calls are read as they were written", async () => {
  const scalar = fc.oneof(texts, fc.integer(), fc.constantFrom(0.25, 1e-7, true, false, null));
  const literal = fc.oneof(scalar, fc.array(scalar, { maxLength: 3 }));
  const call = fc.record({
    name: fc.constantFrom("f", "a.b_c"),
    positional: fc.array(literal, { maxLength: 3 }),
    named: fc.dictionary(fc.constantFrom("x", "True_", "r"), literal),
  });
  await fc.assert(
    fc.property(fc.array(call, { maxLength: 3 }), fc.constantFrom("", " ", " # it's )\n"), (calls, gap) => {
      const write = (value) => {
        if (Array.isArray(value)) return `[${value.map(write).join(`,${gap}`)}]`;
        if (typeof value === "string") return pythonString(value);
        return { true: "True", false: "False", null: "None" }[value] ?? String(value);
      };
      const lines = calls.map(({ name, positional, named }) => {
        const keywords = Object.entries(named).map(([keyword, value]) => `${keyword}=${write(value)}`);
        return `${name}(${gap}${[...positional.map(write), ...keywords].map((each) => `${each},`).join(gap)})${gap}`;
      });
      expect(pythonCalls(lines.join("\n"))).toEqual({ value: calls });
    }),
    { seed: 1 },
  );
});

test.each([
  [String.raw`'\x41\101\u00e9\U0001F98A\t\d\8'`, "AAé🦊\t\\d\\8"],
  [String.raw`r'C:\new\'s'`, String.raw`C:\new\'s`],
  ["'one \\\ntwo'", "one two"],
  ['"""say "hi" \\""""', 'say "hi" "'],
  ["('a')", "a"],
  ["('a',)", ["a"]],
  [String.raw`'\x4'`, undefined],
  [String.raw`'\N{BULLET}'`, undefined],
  ["[".repeat(50_000), undefined],
])("the literal %#", (source, value) => {
  expect(pythonCalls(`f(${source})`).value?.[0].positional[0]).toEqual(value);
});
