import * as fc from "fast-check";
import { expect, test } from "vitest";
import { endsInHover, inputEvents } from "../src/actions/input-events.ts";
import { ActionFailed } from "../src/client/guest-errors.ts";

const screen = { width: 100, height: 50 };

test.each([
  [
    ["CTRL", "A"],
    ["ctrl", "a"],
  ],
  [["ctrl+shift+T"], ["ctrl", "shift", "t"]],
  [["ctrl++"], ["ctrl", "+"]],
  [["+"], ["+"]],
  [["A"], ["A"]],
])("the chord %j presses %j, and releases them in reverse", (keys, names) => {
  expect(inputEvents({ type: "key", keys }, screen)).toEqual([
    ...names.map((name) => ["key", name, true]),
    ...names.toReversed().map((name) => ["key", name, false]),
  ]);
});

test("a fractional point stays on the screen", () => {
  expect(inputEvents({ type: "move", x: 99.7, y: 10.4 }, screen)).toEqual([["move", 99, 10]]);
});

test.each([{ x: 100, y: 0 }, { x: 0, y: 50 }, { x: -1, y: 0 }, { x: 5 }])("a click at %j fails", (point) => {
  expect(() => inputEvents({ type: "click", ...point }, screen)).toThrow(ActionFailed);
});

test.each([
  ["pyautogui.click(1, 2)\npyautogui.moveTo(3, 4)  # over the menu", true],
  ["pyautogui.moveTo(3, 4); pyautogui.click()", false],
  ["import shutil; shutil.move('a', 'b')", false],
])("whether %j ends in a hover", (code, hovers) => {
  expect(endsInHover({ type: "pyautogui", code })).toBe(hovers);
});

test("a chord presses the same keys as a list and as a text, and releases them in reverse", async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.constantFrom("ctrl", "SHIFT", "a", "-"), { minLength: 1 }),
      fc.constantFrom("+", "C", "F5"),
      (held, last) => {
        const names = [...held, last].map((name) => name.toLowerCase());
        const expected = [
          ...names.map((name) => ["key", name, true]),
          ...names.toReversed().map((name) => ["key", name, false]),
        ];
        for (const keys of [[...held, last], [[...held, last].join("+")]])
          expect(inputEvents({ type: "key", keys }, screen)).toEqual(expected);
      },
    ),
    { seed: 1 },
  );
});
