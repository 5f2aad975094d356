import { execFileSync } from "node:child_process";
import { parseEnv } from "node:util";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseDotenv } from "../../src/files/parse-dotenv.ts";

const seed = 1;
const parse = (lines) => Object.fromEntries(parseDotenv(lines.join("\n"), ".env"));
const goodLine = fc.oneof(
  fc.constantFrom("", "# it's a comment"),
  fc
    .tuple(
      fc.constantFrom("", "export "),
      fc.stringMatching(/^[A-Z][A-Z_]{0,5}$/),
      fc.constantFrom("", '"', "'", "`"),
      fc.stringMatching(/^[a-z\d][a-z\d=:/# ]{0,12}$/),
      fc.constantFrom("", " # why"),
    )
    // Node alone cuts a bare value at a # that follows no space.
    .filter(([, , quote, value]) => quote !== "" || !/\S#/.test(value))
    .map(([prefix, name, quote, value, comment]) => `${prefix}${name}=${quote}${value}${quote}${comment}`),
);

test("reads a sound file as Node does", async () => {
  await fc.assert(
    fc.property(fc.array(goodLine), (lines) => {
      expect(parse(lines)).toEqual({ ...parseEnv(lines.join("\n")) });
    }),
    { seed },
  );
});

test("names a faulty line wherever it is, and keeps its value secret", async () => {
  const faulty = fc.constantFrom("KEY: secret", "set KEY=secret", 'KEY="secret', "KEY='secret'x", "secret");
  await fc.assert(
    fc.property(fc.array(goodLine), faulty, fc.array(goodLine), (before, line, after) => {
      const expected = new RegExp(`^\\.env:${before.length + 1}: (?!.*secret)`);
      expect(() => parse([...before, line, ...after])).toThrow(expected);
    }),
    { seed },
  );
});

test("a quoted value may span lines, unless one of them sets a variable", () => {
  expect(parse(['A="one', "QQ==", 'two\\nthree"', "B="])).toEqual({ A: "one\nQQ==\ntwo\nthree", B: "" });
  expect(() => parse(['A="one', 'B=two"'])).toThrow(".env:1: the quote in A is not closed");
});

test("reads references, a leading ~, a # and escapes as the shell does", async () => {
  const env = { HOME: "/home/me", SET: "set" };
  const references = ["SET", "FIRST", "UNSET", "UNSET:-else"].map((name) => `\${${name}}`);
  const parts = ["a", "/b", "#", "=", ...references];
  const run = (...more) => fc.string({ unit: fc.constantFrom(...parts, ...more) });
  const value = fc.oneof(
    fc.tuple(fc.constantFrom("", "~/", "$HOME/"), run()).map((pair) => pair.join("")),
    run(" #", "'", '\\"', "\\\\", "~/").map((text) => `"${text}"`),
    run(" #", '"', "\\", "~/").map((text) => `'${text}'`),
  );
  await fc.assert(
    fc.property(fc.array(value, { minLength: 20, maxLength: 20 }), (values) => {
      const text = ["FIRST=one", ...values.map((each, n) => `V${n}=${each} # why`)].join("\n");
      const print = `printf '%s\\n' ${values.map((_, n) => `"$V${n}"`).join(" ")}`;
      const expected = execFileSync("/bin/sh", ["-c", `${text}\n${print}`], { env, encoding: "utf8" });
      expect([...parseDotenv(text, ".env", env).values()].slice(1)).toEqual(
        expected.split("\n").slice(0, -1),
      );
    }),
    { seed, numRuns: 10 },
  );
});

test.for([
  ["A=“secret”", ".env:1: A is in curly quotes"],
  ["A=secret\u200b", ".env:1: A starts or ends with an invisible character"],
  ["A=1\nB\0=\0x\0", ".env:2: mixes UTF-8 and UTF-16"],
])("refuses %j", ([text, message]) => {
  expect(() => parse([text])).toThrow(message);
});

test("reads pasted spaces and joined files, and keeps the $ of a password", () => {
  expect(parse(["\u00a0A\u00a0= pa$word", "\ufeffB= # none"])).toEqual({ A: "pa$word", B: "" });
});
