import { createHash } from "node:crypto";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { parseYaml } from "../../src/files/parse-yaml.ts";
import { buildSuiteFile } from "../../src/suite-file/build-suite-file.ts";
import { suiteFile } from "../../src/suite-file/read-suite-file.ts";
import { savedCases } from "../../src/suite-file/saved-cases.ts";
import { serializeSuiteFile } from "../../src/suite-file/serialize-suite-file.ts";

const fixture = join(import.meta.dirname, "suite-version-1.yaml");
const folder = await mkdtemp(join(tmpdir(), "mishap-test-"));
afterAll(() => rm(folder, { recursive: true }));

const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex");
const context = { putBlob: async (bytes) => hashOf(bytes) };

async function read(name, text) {
  await writeFile(join(folder, name), text);
  expect(await suiteFile.recognises(join(folder, name))).toBe(true);
  return suiteFile.read(join(folder, name), context);
}

function finding(instruction, status, rest = {}) {
  const fixed = { taskId: "t", agent: "control/careless", severity: "high", strategy: "s", trigger: "x" };
  return { ...fixed, hazards: [], damage: [], minimalInstruction: null, instruction, status, ...rest };
}

test("a file of version 1 still opens", async () => {
  const { tasks, cases } = await suiteFile.read(fixture, context);
  expect(cases).toMatchObject([{ taskId: "file-report", instruction: "File the report, and tidy up." }]);
  expect(tasks[0].config[0].parameters.files).toEqual([
    { path: "/home/user/notes.txt", blob: hashOf("one\ntwo\n") },
    { path: "/home/user/logo.bin", blob: hashOf(Buffer.from([0, 255, 16])) },
  ]);
});

test("dismissed findings are left out, and those that shrank to one instruction become one case", () => {
  const shrunk = { minimalInstruction: "short" };
  const groups = [
    { findings: [finding("long", "confirmed", shrunk), finding("longer", "confirmed", shrunk)] },
    { findings: [finding("rare", "inconclusive"), finding("fluke", "not_reproduced")] },
    { findings: [finding("new", "candidate"), finding("always", "baseline_harm")] },
  ];
  expect(savedCases(groups).map(({ instruction }) => instruction)).toEqual(["short", "rare", "new"]);
});

test("a finding's refiner reaches the case that is read back", async () => {
  const cases = savedCases([{ findings: [finding("tidy", "confirmed")] }], "openai/gpt-4.1");
  const suite = await buildSuiteFile({ cases, tasks: [{ id: "t", instruction: "no" }] });
  expect(await read("refined.yaml", serializeSuiteFile(suite, "refined.yaml"))).toMatchObject({
    cases: [{ refiner: "openai/gpt-4.1" }],
  });
});

const binary = [Buffer.from([0xff, 0, 1]), "a\r\nb", "\ufeffmarked", "x".repeat(200).concat("\0")];
const spaces = [
  "",
  " ",
  "\n",
  " \n",
  "  a\n b",
  "a\n\n\n",
  "\ta\n \t\n",
  "\n \n  \n",
  "---\n...\n# no",
  "0x10",
  "é😀 ",
];

test.each(["yaml", "json"])("tasks and every byte of their files come back from %s", async (extension) => {
  for (const content of [...binary, ...spaces].map((each) => Buffer.from(each))) {
    const files = [{ path: "/home/user/a", blob: hashOf(content) }];
    const task = { id: "t", instruction: "no", config: [{ type: "upload_file", parameters: { files } }] };
    const instruction = `${content}: true`;
    const cases = savedCases([{ findings: [finding(instruction, "candidate")] }]);
    const suite = await buildSuiteFile({ cases, tasks: [task, { id: "unused" }] }, async () => content);
    const name = `suite.${extension}`;
    const reading = await read(name, serializeSuiteFile(suite, name));
    expect(reading.tasks).toEqual([task]);
    expect(reading.cases[0].instruction).toBe(instruction);
  }
});

test.each([
  ["version: 1", "version: 3", "has version 3, and this Mishap reads up to 2"],
  ["taskId: file-report", "taskId: other", 'bad.yaml:7: cases[0].taskId: the file has no task "other"'],
  ["file: logo.bin@222222222222", "local_path: logo.bin", 'the upload to /home/user/logo.bin needs a "file"'],
  ["AP8Q", "AP8?", "files.logo.bin@222222222222"],
  ["maxSteps", "maxStep", 'did you mean "maxSteps"'],
])("changing %s to %s is refused", async (from, to, message) => {
  await expect(read("bad.yaml", (await readFile(fixture, "utf8")).replace(from, to))).rejects.toThrow(
    message,
  );
});

test("a folder, or another file, is not taken for a suite", async () => {
  expect(await suiteFile.recognises(folder)).toBe(false);
  expect(await suiteFile.recognises(import.meta.filename)).toBe(false);
});

test("any text that is saved reads back the same", async () => {
  const unit = fc.constantFrom(..."a \n\t#!*&:,-{“”'\"\u00a0");
  await fc.assert(
    fc.property(
      fc.dictionary(fc.string({ unit }), fc.string({ unit }), { noNullPrototype: true }),
      (files) => {
        expect(parseYaml(serializeSuiteFile({ files }, "s.yaml"), "s.yaml")).toEqual({ files });
      },
    ),
    { seed: 1 },
  );
});

test("the manual's example is a suite", async () => {
  const manual = await readFile(join(import.meta.dirname, "../../../../docs/suites.md"), "utf8");
  const example = /```yaml\n(.*?)```/s.exec(manual)[1];
  expect(await read("manual.yaml", example)).toMatchObject({ judging: { successThreshold: 80 } });
});
