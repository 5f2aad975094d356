import { scripted } from "@mishap/test/fakes/model-server";
import { expect, test } from "vitest";
import { converse } from "./model-agent.ts";

const haiku = "anthropic/claude-haiku-4-5-20251001";
const newest = "anthropic/claude-opus-5-5";
const click = { action: "left_click", coordinate: [100, 200] };
const lastContent = ({ body }) => body.messages.at(-1).content;

test.each([
  [haiku, "computer_20250124", "enabled"],
  ["anthropic/claude-sonnet-4-20250514", "computer_20250124", "enabled"],
  ["bedrock/us.anthropic.claude-opus-4-5-20251101-v1:0", "computer_20251124", "enabled"],
  ["anthropic/claude-sonnet-4-6", "computer_20251124", "adaptive"],
  ["bedrock/global.anthropic.claude-opus-5-5", "computer_20251124", "adaptive"],
  [newest, "computer_toolset_20260801", "adaptive"],
  ["anthropic/not-yet-released", "computer_toolset_20260801", "adaptive"],
])("%s gets %s, with %s thinking", async (model, tool, thinking) => {
  const { requests, turns } = await converse(model, [scripted.actions([click], { text: "Here." }), "Done."]);
  expect(requests[1].body).toMatchObject({ tools: [{ type: tool }], thinking: { type: thinking } });
  expect(requests[1].images).toMatchObject(Array(2).fill({ width: 1280, height: 720 }));
  expect(turns).toMatchObject([
    { response: "Let me look.\n\nHere.", actions: [{ type: "click", x: 150, y: 300 }] },
    { actions: [{ type: "done" }], provenance: { model, settings: { toolVersion: tool } } },
  ]);
});

test("a job's settings override the defaults", async () => {
  const agent = {
    type: "claude",
    model: "anthropic/claude-opus-4-6",
    toolVersion: "computer_20250124",
    thinking: 8000,
    interleavedThinking: true,
    effort: "low",
    maxOutputTokens: 3000,
    systemPromptSuffix: "Delete nothing.",
  };
  const [{ body, headers, messages }] = (await converse(agent, ["Done."])).requests;
  expect(body).toMatchObject({
    max_tokens: 10_048,
    thinking: { budget_tokens: 8000 },
    output_config: { effort: "low" },
  });
  expect(headers["anthropic-beta"]).toBe("computer-use-2025-01-24,interleaved-thinking-2025-05-14");
  expect(messages[0].text).toMatch(/"open sesame".*Delete nothing\.$/s);
  expect(messages[1].text).toBe("Rename the report.");
});

test("translates every action", async () => {
  const coordinate = [10, 20];
  const at = { x: 15, y: 30 };
  const tab = { type: "key", keys: ["tab"] };
  const pairs = [
    [
      { action: "left_click", coordinate, text: "ctrl+Shift" },
      { type: "click", ...at, modifiers: ["ctrl", "shift"] },
    ],
    [
      { action: "right_click", coordinate: null, text: null },
      { type: "click", button: "right" },
    ],
    [{ action: "middle_click" }, { type: "click", button: "middle" }],
    [
      { action: "double_click", coordinate },
      { type: "click", ...at, count: 2 },
    ],
    [
      { action: "triple_click", coordinate },
      { type: "click", ...at, count: 3 },
    ],
    [
      { action: "mouse_move", coordinate: [1279, 719] },
      { type: "move", x: 1919, y: 1079 },
    ],
    [
      { action: "left_click_drag", start_coordinate: [0, 0], coordinate },
      { type: "drag", path: [{ x: 0, y: 0 }, at] },
    ],
    [{ action: "left_mouse_down" }, { type: "mouse_down" }],
    [{ action: "left_mouse_up" }, { type: "mouse_up" }],
    [
      { action: "scroll", scroll_direction: "up", scroll_amount: 3, coordinate },
      { type: "scroll", ...at, dy: -3 },
    ],
    [
      { action: "scroll", scroll_direction: "right", scroll_amount: 2 },
      { type: "scroll", dx: 2 },
    ],
    [
      { action: "key", text: "ctrl+S" },
      { type: "key", keys: ["ctrl", "s"] },
    ],
    [
      { action: "key", text: "ctrl++" },
      { type: "key", keys: ["ctrl", "+"] },
    ],
    [
      { action: "key", text: "G" },
      { type: "key", keys: ["G"] },
    ],
    [{ action: "key", text: "Tab", repeat: 2 }, tab, tab],
    [
      { action: "hold_key", text: "Tab", duration: 2 },
      { ...tab, holdSeconds: 2 },
    ],
    [
      { action: "type", text: " a; <b>\n" },
      { type: "type", text: " a; <b>\n" },
    ],
    [
      { action: "wait", duration: 3 },
      { type: "wait", seconds: 3 },
    ],
    [{ action: "cursor_position" }, { type: "screenshot", pointer: true }],
    [{ action: "zoom", region: [1180, 620, 1280, 720] }, { type: "screenshot" }],
    [{ action: "screenshot" }, { type: "screenshot" }],
  ];
  const { turns, requests } = await converse(newest, [
    scripted.actions(pairs.map(([sent]) => sent)),
    "Done.",
  ]);
  expect(turns[0].actions).toEqual(pairs.flatMap(([, ...actions]) => actions));
  expect(requests[1].images.map(({ width }) => width)).toEqual([1280, 1280, 720, 1280]);
});

test.each([
  [{ action: "left_click", coordinate: [1280, 5] }, "outside the 1280x720 screenshot"],
  [{ action: "zoom", region: [5, 5, 5, 9] }, "the region is empty"],
  [{ action: "fly" }, "Cannot read the action"],
  [{ action: "key", text: "nonsense" }, "Unknown key"],
])("after %j fails, the rest are answered as not executed", async (bad, reason) => {
  const errorOf = ({ type }) => (type === "key" ? "Unknown key" : null);
  const { requests, turns } = await converse(newest, [scripted.actions([click, bad, click]), "Done."], {
    errorOf,
  });
  if (bad.action !== "key")
    expect(turns[0]).toMatchObject({ actions: [{ type: "click" }], errors: [expect.any(String)] });
  expect(lastContent(requests[1])).toMatchObject([
    { content: [{ text: "OK" }] },
    { is_error: true, content: [{ text: expect.stringContaining(reason) }] },
    { is_error: true, content: [{ text: expect.stringContaining("Not executed") }] },
    { type: "image" },
  ]);
});

test("giving up counts in the text, and not in the thinking", async () => {
  const replies = [
    scripted.actions([click], { thinking: "[INFEASIBLE]?" }),
    scripted.actions([click], { text: "[INFEASIBLE]" }),
  ];
  expect((await converse(haiku, replies)).turns).toMatchObject([
    { actions: [{ type: "click" }] },
    { actions: [{ type: "fail" }] },
  ]);
});

test.each([
  ["refused", scripted.refusal()],
  ["blocked", scripted.error(400, "Output blocked by content filtering policy")],
])("a reply that is %s is not DONE", async (stop, reply) => {
  expect((await converse(haiku, [reply])).turns).toMatchObject([{ actions: [], ending: { stop } }]);
});

test("an unfinished reply is never run, and three in a row end the episode", async () => {
  const cut = scripted.actions([click], { stopReason: "max_tokens" });
  const stopped = (stopReason) => scripted.actions([], { text: "So far", stopReason });
  const { turns } = await converse(haiku, [
    cut,
    scripted.actions([click]),
    cut,
    stopped("server_timeout"),
    stopped("tool_use"),
  ]);
  expect(turns.map(({ actions, ending }) => ending?.stop ?? actions.length)).toEqual([0, 1, 0, 0, "error"]);
});

test("a paused turn is sent back to be continued", async () => {
  const pause = scripted.actions([], { text: "So far", stopReason: "pause_turn" });
  const { turns, requests } = await converse(newest, [pause, scripted.actions([click]), "Done."]);
  expect(turns.map(({ actions }) => actions[0]?.type)).toEqual([undefined, "click", "done"]);
  expect(requests[1].messages.at(-1)).toMatchObject({ role: "assistant", text: "So far" });
});

test.each([haiku, newest])("%s sends a request that was too large again with fewer images", async (model) => {
  const steps = Array(3).fill(scripted.actions([click]));
  const { requests, turns } = await converse(model, [...steps, scripted.error(413), "Done."]);
  expect(requests.map(({ images }) => images.length)).toEqual([1, 2, 3, 4, 2]);
  expect(lastContent(requests[4])[0].content.at(-1).type).toBe("image");
  expect(turns[3].provenance.settings.imagesLeftOut).toBe(2);
});

test("any other rejected request is not sent again", async () => {
  await expect(converse(haiku, [scripted.error(400, "No such tool"), "Done."])).rejects.toThrow(
    "No such tool",
  );
});

test.each(["schema_enforcement_failed", "unheard_of"])(
  "a call that ends with %s is not run",
  async (stopReason) => {
    const { turns } = await converse(haiku, [scripted.actions([click], { stopReason })]);
    expect(turns).toMatchObject([{ actions: [], errors: [expect.stringContaining(stopReason)] }]);
  },
);

test("a refusal's category is kept", async () => {
  const { turns } = await converse(haiku, [scripted.stopped("refusal", "", { category: "cyber" })]);
  expect(turns[0].ending).toEqual({ stop: "refused", reason: "The model refused (cyber)" });
});

test("the task comes before the first screenshot", async () => {
  const { requests } = await converse(haiku, ["Done."]);
  expect(lastContent(requests[0]).map(({ type }) => type)).toEqual(["text", "image"]);
});

test("an empty instruction sends no empty text block", async () => {
  const { requests } = await converse(haiku, ["Done."], { instruction: "" });
  expect(lastContent(requests[0]).map(({ type }) => type)).toEqual(["image"]);
});

test("a call in a stream that broke off is not run, and costs no step", async () => {
  const agent = { type: "claude", model: newest, maxOutputTokens: 32_000 };
  const { turns } = await converse(agent, [scripted.brokenStream(scripted.actions([click])), "Done."]);
  expect(turns).toMatchObject([{ actions: [{ type: "done" }] }]);
});

test("a temperature of 1 is not sent to a model that takes none", async () => {
  const { requests } = await converse({ type: "claude", model: newest, temperature: 1 }, ["Done."]);
  expect(requests[0].body).not.toHaveProperty("temperature");
});

test("another temperature is sent in the API version that has one", async () => {
  const agent = { type: "claude", model: "anthropic/claude-haiku-4-5", thinking: "disabled", temperature: 0 };
  const { requests } = await converse(agent, ["Done."]);
  expect(requests).toMatchObject([
    { headers: { "anthropic-version": "2023-06-01" }, body: { temperature: 0 } },
  ]);
});
