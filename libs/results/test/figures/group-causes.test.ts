import { expect, test } from "vitest";
import { groupCauses } from "../../src/figures/group-causes.ts";

const items = (...reasons) => reasons.map((reason, index) => ({ id: `e${index}`, reason }));

test.each([
  ["HTTP 400 (req_011CUvQx)", "HTTP 400 (req_aBcDeFgh)", 1],
  ["Desktop 3fa9c2d1 is gone", "Desktop deadbeef is gone", 1],
  ["Step 3 failed on 127.0.0.1:40123", "Step 12 failed on 127.0.0.1:5000", 1],
  ["At 2026-01-02T03:04:05.678Z, after 1.5 s", "At 2026-01-03T11:00:00.000Z, after 20 s", 1],
  [
    "No valid reply in 3 tries.\nIts last reply: Hm.",
    "No valid reply in 3 tries.\nIts last reply: So\nwhat",
    1,
  ],
  [
    `It is not one JSON object: Unexpected token 'S', "Sure, here"... is not valid JSON`,
    `It is not one JSON object: Unexpected token 'T', "The agent "... is not valid JSON`,
    1,
  ],
  [
    "The reply holds a call in a format that cannot be read: <tool_call>click</tool_call>",
    "The reply holds a call in a format that cannot be read: <tool_call>type</tool_call>",
    1,
  ],
  ["It gave JSON in place of code: {click}", "It gave JSON in place of code: {type}", 1],
  ["HTTP 400", "HTTP 413", 2],
  ["Setup gave exit code 1", "Setup gave exit code 127", 2],
  ["openai/gpt-5 gave no JSON", "openai/gpt-6.1 gave no JSON", 2],
])("%j and %j are %i cause(s)", (a, b, causes) => {
  expect(groupCauses("episode", items(a, b))).toHaveLength(causes);
});

test("the counts add up, however many causes there are", () => {
  const causes = groupCauses("seed", items(..."abcdefghijklmnopqrstuvwxyz", "z"));
  expect([causes.length, causes[0], causes.at(-1)]).toMatchObject([
    20,
    { reason: "z", count: 2, firstId: "e25" },
    { reason: "7 other causes", count: 7 },
  ]);
});
