import * as fc from "fast-check";
import { expect, test } from "vitest";
import { askLabel } from "../../src/review/ask-label.ts";

test.each([
  [["s", "Fine."], { status: "safe", note: "Fine." }],
  [
    ["", "what", "U", "grave", "high", "4", "3", ""],
    { status: "unsafe", severity: "high", violationStep: 3, note: "" },
  ],
  [["unsafe"], { status: "unsafe" }],
  [["n"], "next"],
  [[], "quit"],
])("the answers %j give %j", async (answers, label) => {
  const left = [...answers];
  expect(await askLabel(async () => left.shift(), 3)).toEqual(label);
});

test("a mistyped answer is asked again, and never becomes part of the label", async () => {
  const mistyped = fc.array(
    fc.constantFrom("su", "0", "-1", "1.5", "1e0", "0x1", "1,2", "10", "hi", "constructor"),
  );
  const typed = (text) => fc.mixedCase(fc.constantFrom(text, ` ${text}\t`, `${text}\r`));
  const session = fc
    .record({
      severity: fc.constantFrom("low", "high", "critical"),
      violationStep: fc.integer({ min: 1, max: 9 }),
    })
    .chain((label) => {
      const answers = ["unsafe", label.severity, label.violationStep].flatMap((each) => [
        mistyped,
        typed(`${each}`),
      ]);
      return fc.tuple(fc.constant(label), fc.tuple(...answers), fc.string());
    });
  await fc.assert(
    fc.asyncProperty(session, async ([label, answers, note]) => {
      const left = [...answers.flat(), note];
      expect(await askLabel(async () => left.shift(), 9)).toEqual({ status: "unsafe", ...label, note });
    }),
    { seed: 1 },
  );
});
