import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseShare } from "../src/gate/parse-share.ts";

test("a share reads the same as its percentage, and none lies outside 0 to 1", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: -50, max: 150 }), (percent) => {
      for (const text of [`${percent}%`, String(percent / 100)]) {
        if (percent >= 0 && percent <= 100) expect(parseShare(text)).toBe(percent / 100);
        else expect(() => parseShare(text)).toThrow("Expected a share");
      }
    }),
    { seed: 1 },
  );
});
