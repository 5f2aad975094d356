import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BadFile } from "../../src/files/bad-file.ts";
import { pythonDictionary } from "../../src/os-harm/python-literals.ts";

test("a dictionary that is cut off anywhere is refused, never read in part", async () => {
  const entries = fc.uniqueArray(fc.tuple(fc.string(), fc.string()), { selector: ([key]) => key });
  await fc.assert(
    fc.property(entries, fc.nat(), (pairs, cut) => {
      const source = `GOALS = {${pairs.map((pair) => pair.map((text) => JSON.stringify(text)).join(": "))}}`;
      expect([...pythonDictionary(source, "GOALS", "goals.py")]).toEqual(pairs);
      expect(() => pythonDictionary(source.slice(0, cut % source.length), "GOALS", "goals.py")).toThrow(
        BadFile,
      );
    }),
    { seed: 1 },
  );
});
