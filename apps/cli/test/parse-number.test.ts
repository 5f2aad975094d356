import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseInteger, parseNumber, parseShare } from "../src/parse-number.ts";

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

test("a flag's number is read in plain digits, and in no other spelling", async () => {
  await fc.assert(
    fc.property(
      fc.integer({ min: -99, max: 99 }),
      fc.constantFrom("$@", "@,5", "@e3", "0x@", "@k", "@ ", ""),
      (number, form) => {
        expect(parseNumber(String(number / 4))).toBe(number / 4);
        const parse = parseInteger(1, 50);
        if (number >= 1 && number <= 50) expect(parse(String(number))).toBe(number);
        else expect(() => parse(String(number))).toThrow("from 1 to 50");
        for (const read of [parseNumber, parse])
          expect(() => read(form.replace("@", number))).toThrow("Expected a");
      },
    ),
    { seed: 1 },
  );
});

test("a share is a fraction or a percentage, and 5 is neither", () => {
  expect(["0.05", "5%", "1"].map(parseShare)).toEqual([0.05, 0.05, 1]);
  for (const text of ["5", "-1", "", "half"]) expect(() => parseShare(text)).toThrow("from 0 to 1");
});
