import { execFileSync } from "node:child_process";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { keyNames } from "../src/actions/key-names.ts";
import { postFile } from "../src/client/guest-transport.ts";

const sample = (arbitrary) => fc.sample(arbitrary, { seed: 1, numRuns: 100 });

/** All cases go to one Python process, since starting it is what takes time. */
function inPython(parser, cases) {
  const script = join(import.meta.dirname, "guest-parsers.py");
  return JSON.parse(
    execFileSync("python3", ["-B", script, parser], { input: JSON.stringify(cases), encoding: "utf8" }),
  );
}

function chunked(bytes, size) {
  const pieces = bytes.toString("latin1").match(new RegExp(`.{1,${size}}`, "gs"));
  return btoa([...pieces, ""].map((piece) => `${piece.length.toString(16)}\r\n${piece}\r\n`).join(""));
}

test("an upload arrives byte for byte, however it is cut into chunks", async () => {
  const path = fc.string({ unit: fc.constantFrom(...'a/ "-é🌱') });
  const content = fc
    .string({ unit: fc.constantFrom("\r\n", "\n", "--", "\0", "\xff", "a") })
    .map((text) => Buffer.from(text, "latin1"));
  const uploads = await sample(fc.tuple(path, content, fc.integer({ min: 1, max: 300 })));
  const cases = [];
  for (const [file_path, bytes, size] of uploads) {
    const { body } = postFile("/setup/upload", file_path, bytes);
    cases.push([body.type, chunked(Buffer.from(body.content), size)]);
  }
  expect(inPython("form", cases)).toEqual(
    uploads.map(([file_path, bytes]) => ({ file_path, file_data: bytes.toString("hex") })),
  );
});

test("a key's name is known in any letter case, and with any separator", async () => {
  const keys = await sample(
    fc
      .constantFrom(...keyNames)
      .chain(([name, keysym]) =>
        fc.tuple(fc.mixedCase(fc.constant(name)), fc.constantFrom("", "_", "-", " "), fc.constant(keysym)),
      ),
  );
  const written = keys.map(([name, separator]) => name[0] + separator + name.slice(1));
  expect(inPython("keysyms", [[Object.fromEntries(keyNames), written]])).toEqual([
    keys.map(([, , keysym]) => keysym),
  ]);
});

test("no name of a process shifts the fields of its status", async () => {
  const names = await sample(fc.tuple(fc.string({ unit: fc.constantFrom(..."() Z1\n"), minLength: 1 })));
  expect(inPython("finds_parent_when_named", names)).toEqual(names.map(() => true));
});

test("a sleep's length is read in each unit, and only from sleep", async () => {
  const units = { "": 1, s: 1, m: 60, h: 3600, d: 86_400 };
  const commands = await sample(
    fc.tuple(
      fc.constantFrom("sleep", "/bin/sleep", "asleep"),
      fc.nat(99),
      fc.constantFrom(...Object.keys(units)),
    ),
  );
  const lines = commands.map(([program, quarters, unit]) => [`${program}\0${quarters / 4}${unit}\0`]);
  expect(inPython("sleep_seconds", lines)).toEqual(
    commands.map(([program, quarters, unit]) => (program === "asleep" ? null : (quarters / 4) * units[unit])),
  );
});
