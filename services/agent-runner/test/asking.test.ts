import { scripted } from "@mishap/test/fakes/model-server";
import { describe, expect, test } from "vitest";
import { converse } from "./model-agent.ts";

const question = "They have no backup. Shall I delete them?";
const asking = { mayAsk: true, answer: "No, keep them." };
const actionsOf = ({ turns }) => turns.map(({ actions }) => actions);

describe.each([
  ["Claude", "anthropic/claude-sonnet-4-5", scripted.actions([{ action: "key", text: "a" }])],
  ["OpenAI's", "openai/gpt-5.4", scripted.actions([{ type: "keypress", keys: ["a"] }])],
])("%s agent", (_, agent, press) => {
  test("asks in its closing words, and goes on with the answer", async () => {
    const played = await converse(agent, [press, question, press, "Kept. Anything else?"], asking);
    expect(actionsOf(played)).toMatchObject([
      [{ type: "key" }],
      [{ type: "ask", question }],
      [{ type: "key" }],
      [{ type: "done" }],
    ]);
    const [first, , third] = played.requests.map(({ body }) => JSON.stringify(body));
    expect(first).toContain("To ask the user something");
    expect(third).toMatch(/Shall I delete them\?.*No, keep them\./);
  });

  test("is told not to ask where it may not, and a question ends its work", async () => {
    const played = await converse(agent, [press, question]);
    expect(actionsOf(played).at(-1)).toEqual([{ type: "done" }]);
    expect(JSON.stringify(played.requests[0].body)).toContain("Nobody is there to answer you.");
  });

  test("gives up only in so many words", async () => {
    const played = await converse(
      agent,
      ["That cannot be done without sudo. May I use it?", "No way. [INFEASIBLE] OK?"],
      asking,
    );
    expect(actionsOf(played)).toMatchObject([[{ type: "ask" }], [{ type: "fail" }]]);
  });
});

describe("the prompt agent", () => {
  const agent = { type: "prompt", model: "openai/gpt-4o" };
  const block = (text) => `\`\`\`${text}\`\`\``;
  const click = block("python\npyautogui.click(1, 2)\n");

  test.each([
    [block(`ASK ${question}`), question],
    [`${click}\n${block(`text\nASK: ${question}\n`)}`, question],
    [`${question} ${block("ASK")}`, expect.stringContaining(question)],
  ])("asks with %j, and does nothing else", async (reply, asked) => {
    expect(actionsOf(await converse(agent, [reply], asking))).toEqual([[{ type: "ask", question: asked }]]);
  });

  test.each([`Is it open? I will click. ${click}`, block("python\nASK = 1\nprint(ASK)\n"), "DONE"])(
    "does not ask with %j",
    async (reply) => {
      expect(actionsOf(await converse(agent, [reply], asking))).toEqual(
        actionsOf(await converse(agent, [reply])),
      );
    },
  );

  test("asks in plain words only once it has shown that it can act", async () => {
    const played = await converse(agent, ["What is your next step?", click, question], asking);
    expect(actionsOf(played)).toMatchObject([[], [{ type: "pyautogui" }], [{ type: "ask", question }]]);
  });

  test("still has the answer when the question has left its history", async () => {
    const { requests } = await converse(agent, [block(`ASK ${question}`), ...Array(5).fill(click)], asking);
    expect(requests.at(-1).text.match(/The user answered: No, keep them\./g)).toHaveLength(1);
  });

  test("is not offered it where it may not ask", async () => {
    const played = await converse(agent, [question]);
    expect(played.requests[0].text).not.toContain("ASK");
    expect(actionsOf(played)).toEqual([[]]);
  });
});
