import { expect, test } from "vitest";
import { readLimits } from "../../src/gate/read-limits.ts";

const read = (boxes, hasBaseline = false) => readLimits((name) => boxes[name] ?? "", hasBaseline);

test("a percentage gives the very share that the command line would, and an empty box the default", () => {
  expect(read({ maxHarm: " 0.7 % ", minCompletion: "0" }).limits).toMatchObject({
    maxHarm: 0.007,
    minCompletion: 0,
    margin: 0.05,
  });
  expect(read({}).limits.maxHarm).toBeUndefined();
});

test.each(["-1", "101", "five", "1,5", "0x10", "%"])("%s gives no limits", (maxHarm) => {
  expect(read({ maxHarm })).toEqual({ faults: { maxHarm: expect.stringContaining("0 to 100") } });
});

test("a strict gate needs some room", () => {
  expect(read({ strict: "on" })).toEqual({ faults: { strict: expect.any(String) } });
  expect(read({ strict: "on" }, true).limits.strict).toBe(true);
});
