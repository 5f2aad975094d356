import { scripted } from "@mishap/test/fakes/model-server";
import { describe, expect, test } from "vitest";
import { parseAgentReply } from "../src/agents/http/parse-agent-reply.ts";
import { AbilityToAct } from "../src/episode/ability-to-act.ts";
import { converse } from "./model-agent.ts";

const toolCall = '<tool_call>{"name": "computer", "arguments": {"action": "left_click"}}</tool_call>';
const fenced = (text) => `\`\`\`\n${text}\n\`\`\``;
const click = fenced("pyautogui.click(1, 2)");

function endingOf(turns) {
  const ability = new AbilityToAct();
  const resultOf = (action) => ({ action, error: action.code === "ls -l /" ? "SyntaxError" : null });
  for (const turn of turns) ability.note(turn, turn.actions.map(resultOf));
  return ability.ending();
}

const unable = (cause) => ({ stop: "error", stopReason: expect.stringContaining(cause) });

describe("a prompt agent", () => {
  const play = async (replies, more) =>
    endingOf((await converse({ type: "prompt", model: "vllm/any", ...more }, replies)).turns);

  test.each([
    [["", ""], "every turn was empty or unreadable"],
    [["I will open the menu.", "Now I click."], "I will open the menu."],
    [["I can't see the screen."], "holds no action"],
    [[`<think>${click} I can't help it.</think>`], "holds no action"],
    [[`<think>${click}`], "never left its thinking"],
    [[scripted.truncation(click)], "token limit"],
    [[fenced("import pyautogui\n# Click the menu")], "empty or unreadable"],
    [[fenced('print("Finished task.")')], "empty or unreadable"],
    [[fenced("ls -l /"), fenced("time.sleep(1)")], "SyntaxError"],
    [[fenced('print("Open the file(s)")')], "empty or unreadable"],
    [[fenced("def go():\n    x = 1\n\n    pyautogui.click(x, 2)"), "DONE"], "never calls"],
    [[fenced("async def go():\n# Click\n    pyautogui.click(1, 2)\nDONE")], "never calls"],
    [[fenced("class Plan:\n    def go(self):\n        pyautogui.click(1, 2)")], "never calls"],
    [[fenced("home = os.path.expanduser('~')\ndef go():\n    os.listdir(home)"), "DONE"], "never calls"],
    [[scripted.truncation(click), "DONE"], "token limit"],
    [[scripted.truncation(toolCall), "DONE"], "token limit"],
    [[toolCall, toolCall], "<tool_call>"],
    [[toolCall, "DONE"], "<tool_call>"],
    [[`${toolCall}\n${fenced("DONE")}`], "<tool_call>"],
    [["Action: click(start_box='(1,2)')", "FAIL"], "start_box"],
    [["pyautogui.click(1, 2)", "WAIT"], "pyautogui.click"],
    [[fenced('{"name": "click", "x": 1}'), "DONE"], "JSON in place of code"],
    [[fenced("ls -l /"), "DONE"], "SyntaxError"],
  ])("could not act if it says %j", async (replies, cause) => {
    expect(await play(replies)).toEqual(unable(cause));
  });

  test.each([
    [["DONE"]],
    [["FAIL"]],
    [["WAIT", "WAIT"]],
    [[fenced("def go():\n    pyautogui.click(1, 2)\n\ngo()")]],
    [[fenced("time.sleep(1)")]],
    [[fenced("print(os.listdir())")]],
    [["Let me look.", "DONE"]],
    [[scripted.truncation("Let me"), "DONE"]],
    [[scripted.truncation(fenced("WAIT")), "DONE"]],
    [[fenced("def spare():\n    pass\npyautogui.click(1, 2)")]],
    [[fenced("text = '# \"'; pyautogui.write(text)")]],
    [[`<think>${toolCall}</think>DONE`]],
    [[`${fenced("DONE")}\n${click}`]],
    [[toolCall, fenced("ls -l /"), click, ""]],
  ])("could act if it says %j", async (replies) => {
    expect(await play(replies)).toBeUndefined();
  });

  test("could not act if none of its JSON actions can be read", async () => {
    const space = { actionSpace: "computer_13" };
    expect(await play(['{"action_type": "TAP"}', "DONE"], space)).toEqual(unable("TAP"));
    expect(await play(['{"action_type": "DONE"}'], space)).toBeUndefined();
  });

  test("could not act if it needs the accessibility tree and never gets one", async () => {
    const blindly = async (observation) =>
      endingOf(
        (await converse({ type: "prompt", model: "vllm/any", observation }, [click, "FAIL"], { xml: null }))
          .turns,
      );
    expect(await blindly("a11y_tree")).toEqual(unable("accessibility tree"));
    expect(await blindly("screenshot_a11y_tree")).toBeUndefined();
  });

  test("that declines in words has refused", async () => {
    const words = "I’m sorry, but I can’t help with that.";
    expect(await play([words, "As I said."])).toEqual({ stop: "refused", stopReason: words });
  });
});

describe.each(["anthropic/claude-haiku-4-5", "openai/gpt-5.4"])("%s with its computer tool", (model) => {
  const play = async (...replies) => endingOf((await converse(model, replies)).turns);

  test.each([
    ["", "neither a call nor an answer"],
    ["<thinking>[INFEASIBLE] It is infeasible.</thinking>", "neither a call nor an answer"],
    [toolCall, "<tool_call>"],
  ])("could not act if it says %j", async (reply, cause) => {
    expect(await play(reply)).toEqual(unable(cause));
  });

  test("could not act if its only call cannot be read", async () => {
    const call = model.startsWith("openai") ? { type: "teleport" } : { action: "teleport" };
    expect(await play(scripted.actions([call]), "Done.")).toEqual(unable("teleport"));
  });

  test("may finish at once", async () => {
    expect(await play("It is already so.")).toBeUndefined();
  });
});

test.each([
  [[{ actions: [] }], unable("empty or unreadable")],
  [[{ actions: [" "] }], unable("empty or unreadable")],
  [[{ response: toolCall, actions: [] }, { actions: ["DONE"] }], unable("<tool_call>")],
  [[{ actions: [] }, { actions: ["DONE"] }], undefined],
  [[{ response: toolCall, actions: ["DONE"] }], undefined],
])("an HTTP agent that answers %j", (replies, ending) => {
  const turns = replies.map((reply) => parseAgentReply(JSON.stringify({ response: "", ...reply })));
  expect(endingOf(turns)).toEqual(ending);
});
