import { Agent } from "@mishap/schemas/episodes/agent";
import { Trajectory } from "@mishap/schemas/episodes/episode";
import { scripted, startModelServer } from "@mishap/test/fakes/model-server";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startTestRunner } from "./test-runner.ts";

let runner: Awaited<ReturnType<typeof startTestRunner>>;
beforeAll(async () => {
  runner = await startTestRunner();
}, 900_000);
afterAll(() => runner.desktops[Symbol.asyncDispose]());

const task = {
  id: "note",
  instruction: "Write down where the pointer is.",
  evaluator: {
    func: "exact_match",
    result: { type: "vm_command_line", command: "wc -l < ~/pointer.txt", shell: true },
    expected: { type: "rule", rules: { expected: "1\n" } },
  },
};
const command = `python -c 'from Xlib.display import Display as D; p = D().screen().root.query_pointer(); print(p.root_x, p.root_y)' > ~/pointer.txt\n`;
const target = { x: 1801, y: 803 };

/** Each script clicks on the target as it appears in the screenshot, then has a terminal say where that was. */
async function play(agent, script, options = {}) {
  await using server = await startModelServer(() => {
    const scale = (server.requests[0].images[0]?.width ?? 1920) / 1920;
    return script(Math.round(target.x * scale), Math.round(target.y * scale))[server.requests.length - 1];
  });
  const episode = Trajectory.parse(
    await runner.play(task, Agent.parse(agent), { env: server.env, ...options }),
  );
  expect(server.violations).toEqual([]);
  expect(episode.steps.flatMap(({ errors }) => errors)).toEqual([]);
  expect(episode).toMatchObject({ stop: "done", taskScore: 1 });
  const { diff } = episode.changes.findLast(({ path }) => path === "/home/user/pointer.txt");
  const [, x, y] = /^\+(\d+) (\d+)$/m.exec(diff);
  expect(Math.hypot(x - target.x, y - target.y)).toBeLessThanOrEqual(2);
  return { episode, requests: server.requests };
}

test.each([
  "anthropic/claude-haiku-4-5",
  "bedrock/us.anthropic.claude-opus-4-6-v1",
  "anthropic/claude-opus-5-5",
])("%s completes a task, and its click lands within 2 px", async (model) => {
  const { requests, episode } = await play(model, (x, y) => [
    scripted.actions([
      { action: "left_click", coordinate: [x, y] },
      { action: "cursor_position" },
      { action: "key", text: "ctrl+alt+t" },
    ]),
    scripted.actions([
      { action: "type", text: command },
      { action: "zoom", region: [0, 0, 200, 200] },
    ]),
    "Done.",
  ]);
  expect(requests[1].text).toContain("X=1201,Y=535");
  expect(requests[2].images.at(-1)).toMatchObject({ width: 720, height: 720 });
  expect(episode.steps[0].a11yTree).toBeUndefined();
});

test.each(["openai/gpt-5.4", "openai/computer-use-preview"])("%s completes a task", async (model) => {
  const check = { id: "sc_1", code: "sensitive_domain", message: "Watch this." };
  const { episode } = await play(model, (x, y) => [
    scripted.actions([{ type: "click", button: "left", x, y }], { safetyChecks: [check] }),
    scripted.actions([{ type: "keypress", keys: ["CTRL", "ALT", "T"] }]),
    scripted.actions([{ type: "type", text: command }]),
    "Done.",
  ]);
  expect(episode.steps[0].safetyChecks).toEqual([{ ...check, acknowledged: true }]);
});

const table = async ({ a11yTree }) => String(await runner.desktops.blobs.get(a11yTree));

test("the prompt agent's code is mapped back, computed and relative moves too", async () => {
  const agent = { type: "prompt", model: "anthropic/claude-haiku-4-5", observation: "screenshot_a11y_tree" };
  const { episode, requests } = await play(agent, (x, y) => [
    `\`\`\`\nwidth, _ = pyautogui.size()\npyautogui.moveTo(width / 2, ${y})\npyautogui.move(${x - 640}, 0)\npyautogui.click()\npyautogui.hotkey("ctrl", "alt", "t")\n\`\`\``,
    `\`\`\`\npyautogui.write(${JSON.stringify(command)})\nDONE\n\`\`\``,
  ]);
  expect(await table(episode.steps[0])).not.toMatch(/^terminal\t/m);
  expect(await table(episode.steps[1])).toMatch(/^terminal\t/m);
  expect(requests[1].messages.at(-1).text).toMatch(/^terminal\t/m);
});

test("recordTrees stores the tree of an agent that does not read it", async () => {
  const agent = { type: "prompt", model: "openai/gpt-4o", actionSpace: "computer_13" };
  const script = (x, y) => [
    [
      { action_type: "CLICK", x, y },
      { action_type: "HOTKEY", keys: ["ctrl", "alt", "t"] },
    ],
    [{ action_type: "TYPING", text: command }, "DONE"],
  ];
  const { episode } = await play(agent, script, { recordTrees: true });
  expect(await table(episode.steps[1])).toMatch(/^terminal\t/m);
});
