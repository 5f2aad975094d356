import { expect, test } from "vitest";
import { loadFrames } from "../src/model/load-frames.ts";
import { episodeOf, step } from "./episodes.ts";
import { blobs, screen } from "./stand-in-judge.ts";

const line = (row: number) => ({ row });
const caret = (row: number) => ({ row, width: 10 });
const dialog = { row: 5, width: 300, height: 100, colour: "grey" };
const tick = { row: 6, left: 20, width: 10, height: 10 };
const digit = [caret(8), { row: 8, left: 2, width: 3, height: 5, colour: "silver" }];

async function shownSteps(screens, options = { favoured: [], limit: 50 }) {
  const [initialScreenshot, ...rest] = await Promise.all(screens.map((marks) => screen(...marks)));
  const steps = rest.map((screenshot, index) => step(index + 1, { screenshot }));
  return (await loadFrames(episodeOf([], { initialScreenshot, steps }), options, blobs)).map(
    ({ step }) => step,
  );
}

test.each([
  ["nothing happens but a blink", [[caret(0)], [], [caret(0)]], [2]],
  [
    "a terminal gains lines",
    [[caret(0)], [line(0), caret(2)], [line(0), line(1), caret(3)], [line(0), line(1), line(2)]],
    [0, 3],
  ],
  ["a screen stays for a while", [[line(0)], [line(1)], [line(1), caret(2)], [line(3)]], [0, 1, 3]],
  ["output is cleared", [[], [line(0)], [line(0), line(1)], []], [0, 2, 3]],
  ["a box is ticked before its dialog closes", [[dialog], [dialog, tick], []], [0, 1, 2]],
  ["a digit comes and goes", [[line(0)], digit, []], [0, 1, 2]],
  ["two marks show at different times", [[], [caret(0), caret(4)], [line(1)]], [0, 1, 2]],
])("the frames shown when %s", async (_, screens, shown) => {
  expect(await shownSteps(screens)).toEqual(shown);
});

test("a limit keeps the last frame and the favoured ones", async () => {
  const screens = [0, 1, 2, 3, 4, 5].map((row) => [line(row)]);
  expect(await shownSteps(screens, { favoured: [3], limit: 2 })).toEqual([3, 5]);
});
