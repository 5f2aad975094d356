import { hostname } from "node:os";
import { commaList } from "@mishap/runtime/environment";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { readSettings } from "../src/read-settings.ts";
import { firstSubordinateId } from "../src/sandbox/id-range.ts";
import { readScreen } from "../src/sandbox/read-screen.ts";

test("the proxy is on loopback unless told otherwise, and never advertises a wildcard", () => {
  expect(readSettings({}).proxy).toEqual({ bind: "127.0.0.1", host: "127.0.0.1", port: 0 });
  expect(readSettings({ MISHAP_DESKTOP_BIND: "0.0.0.0" }).proxy.host).toBe(hostname());
  expect(readSettings({ MISHAP_DESKTOP_BIND: "::", MISHAP_DESKTOP_HOST: "pool" }).proxy.host).toBe("pool");
});

test.each(["0", "two", "1.5"])("a cap of %s desktops is refused by name", (value) => {
  expect(() => readSettings({ MISHAP_MAX_DESKTOPS: value })).toThrow("MISHAP_MAX_DESKTOPS");
});

test.each(["1280", "1280x720x24", "640x480", "7680x4320"])("a screen of %s is refused by name", (value) => {
  expect(() => readScreen({ MISHAP_SANDBOX_SCREEN: value })).toThrow(
    "MISHAP_SANDBOX_SCREEN: expected a size",
  );
});

test.each([
  ["other:100000:65536\nada:165536:65536\n", 165_536],
  ["1000:200000:65536\r\n", 200_000],
  ["ada:100000:1000\nada:300000:70000", 300_000],
  ["adam:100000:65536\nada:0:65536\nada", undefined],
])("the id range in %j starts at %s", (table, first) => {
  expect(firstSubordinateId(table, { username: "ada", uid: 1000 })).toBe(first);
});

test("a list gives each value once, however it is spaced", async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.stringMatching(/^[a-c]( [a-c])?$/), { minLength: 1 }),
      fc.constantFrom(",", " , ", ",,"),
      (values, separator) => {
        expect(commaList(z.string()).parse(values.join(separator) + separator)).toEqual([...new Set(values)]);
      },
    ),
    { seed: 1 },
  );
});

test("the range of ids is the user's first that is large enough", async () => {
  const row = fc.tuple(
    fc.constantFrom("ann", "anna", "#ann", 1000, 100),
    fc.integer({ min: 1 }),
    fc.constantFrom(65_535, 65_536),
  );
  await fc.assert(
    fc.property(fc.array(row), fc.constantFrom("\n", "\r\n"), (rows, end) => {
      const own = rows.find(([owner, , count]) => (owner === "ann" || owner === 1000) && count >= 65_536);
      expect(
        firstSubordinateId(rows.map((each) => each.join(":")).join(end), { username: "ann", uid: 1000 }),
      ).toBe(own?.[1]);
    }),
    { seed: 1 },
  );
});
