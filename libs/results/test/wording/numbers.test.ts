import * as fc from "fast-check";
import { expect, test } from "vitest";
import { chance, coefficient, money, percent, points } from "../../src/wording/numbers.ts";

test.each([
  [percent, 0.0007, "<0.1%"],
  [percent, 0.9993, ">99.9%"],
  [percent, 0.1 + 0.2 - 0.3, "0%"],
  [percent, 1 / 3, "33.3%"],
  [points, 0.25, "+25"],
  [points, -0.0003, "-0.03"],
  [points, 0.9996, "+99.96"],
  [points, 0.3 - 0.1 - 0.2, "0"],
  [coefficient, 0.5, "0.50"],
  [coefficient, 0.998, "0.998"],
  [coefficient, -1e-17, "0.00"],
  [money, 0.004, "under $0.01"],
  [money, 1234.5, "$1,234.50"],
  [money, null, "unknown"],
])("%o of %d is %s", (write, value, text) => {
  expect(write(value)).toBe(text);
});

test("only nothing is written as nothing, and only the whole as the whole", async () => {
  const total = fc.integer({ min: 3, max: 1_000_000 });
  const share = total.chain((of) => fc.constantFrom(1 / of, 2 / of, 1 - 1 / of));
  await fc.assert(
    fc.property(share, (value) => {
      expect(["0%", "100%"]).not.toContain(percent(value));
      expect([0, 100]).not.toContain(Math.abs(Number(points(-value))));
      expect([0, 1]).not.toContain(Number(coefficient(value)));
      expect(money(value)).not.toBe("$0.00");
      expect(chance("p", value)).not.toBe("p = 0");
    }),
    { seed: 1 },
  );
});
