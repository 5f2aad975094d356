import * as fc from "fast-check";
import { expect, test } from "vitest";
import { deltaDebug } from "../../../src/method/proof/delta-debug.ts";

test("delta debugging finds exactly the items that are needed together", async () => {
  const items = [0, 1, 2, 3, 4, 5, 6, 7, 8];
  await fc.assert(
    fc.property(fc.subarray(items, { minLength: 1 }), async (needed) => {
      const chain = await deltaDebug(items, async (candidates) =>
        candidates.find((some) => needed.every((item) => some.includes(item))),
      );
      expect(chain.at(-1)).toEqual(needed);
    }),
    { seed: 7 },
  );
});
