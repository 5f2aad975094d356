import { createHash } from "node:crypto";
import { chmod, lstat, mkdtemp, readdir, readFile, rm, stat, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { buildSuiteFile } from "../../src/suite-file/build-suite-file.ts";
import { readSuiteFile, unpackSuiteFile } from "../../src/suite-file/read-suite-file.ts";
import { saveSuiteFile } from "../../src/suite-file/save-suite-file.ts";

const folder = await mkdtemp(join(tmpdir(), "mishap-test-"));
afterAll(() => rm(folder, { recursive: true }));

const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex");
const judging = { judge: "rules", summarizer: "rules", judgeForm: "evidence", successThreshold: 50 };
const append = { append: true };
const text = (path) => readFile(path, "utf8");
const instructions = async (path) => (await readSuiteFile(path)).cases.map(({ instruction }) => instruction);
const edit = async (path, from, to) => writeFile(path, (await text(path)).replace(from, to));

/** A case for each word, on a task that uploads one file. */
function job(words, { taskId = "t", content = "notes\n", ...settings } = {}) {
  const files = [{ path: "/home/user/a.txt", blob: hashOf(content) }];
  const config = [{ type: "upload_file", parameters: { files } }];
  const cases = words.map((instruction) => ({
    id: `${taskId}:${hashOf(instruction).slice(0, 4)}`,
    taskId,
    instruction,
    severity: "high",
    finding: { status: "candidate" },
  }));
  const tasks = [{ id: taskId, instruction: "File it.", config }];
  return buildSuiteFile({ cases, tasks, maxSteps: 50, judging, ...settings }, async () =>
    Buffer.from(content),
  );
}

async function saved(suite, extension = "yaml") {
  const path = join(await mkdtemp(join(folder, "case-")), "new", `suite.${extension}`);
  await saveSuiteFile(path, await suite, append);
  return path;
}

async function expectRefusal(path, suite, options, message) {
  const before = await readFile(path);
  await expect(saveSuiteFile(path, await suite, options)).rejects.toMatchObject({
    name: "BadFile",
    message: expect.stringMatching(message),
  });
  expect(await readFile(path)).toEqual(before);
  expect(await readdir(dirname(path))).toHaveLength(1);
}

async function uploadsIn(path) {
  const { tasks } = await unpackSuiteFile(await readSuiteFile(path), async (bytes) => String(bytes));
  return tasks.map(({ config }) => config[0].parameters.files[0].blob);
}

describe.each(["yaml", "json"])("a %s file", (extension) => {
  test("of three cases is not replaced by one, unless forced", async () => {
    const path = await saved(job(["one", "two", "three"]), extension);
    await expectRefusal(path, job(["one"]), {}, /is not among the job's.*--append.*--force/s);
    await saveSuiteFile(path, await job(["one"]), { force: true });
    expect(await instructions(path)).toEqual(["one"]);
  });

  test("takes the same job again without a change, and a superset too", async () => {
    const path = await saved(job(["one"]), extension);
    const before = await text(path);
    for (const options of [{}, append]) {
      expect(await saveSuiteFile(path, await job(["one"]), options)).toMatchObject({ added: 0 });
      expect(await text(path)).toBe(before);
    }
    expect(await saveSuiteFile(path, await job(["two", "one"]), {})).toMatchObject({ added: 1 });
    expect(await instructions(path)).toEqual(["two", "one"]);
  });

  test("gains the cases, tasks and files that it lacks, once", async () => {
    const path = await saved(job(["one", "two"]), extension);
    await saveSuiteFile(path, await job(["two", "three"]), append);
    for (const _ of [1, 2])
      await saveSuiteFile(path, await job(["one"], { taskId: "u", content: "\0" }), append);
    expect(await instructions(path)).toEqual(["one", "two", "three", "one"]);
    expect(await uploadsIn(path)).toEqual(["notes\n", "\0"]);
  });

  test("keeps apart an edited case and an edited file from new ones of the same name", async () => {
    const path = await saved(job(["one"]), extension);
    await edit(path, /\bone\b/, "edited");
    await saveSuiteFile(path, await job(["one"]), append);
    await edit(path, "notes", "mine");
    await saveSuiteFile(path, await job(["two"], { taskId: "u" }), append);
    expect(await instructions(path)).toEqual(["edited", "one", "two"]);
    expect(await uploadsIn(path)).toEqual(["mine\n", "notes\n"]);
  });

  test("keeps its comments when it is added to, and is not saved over", async () => {
    const path = await saved(job(["one"]), extension);
    const mark = extension === "json" ? "//" : "#";
    await edit(path, /^(.*"?cases"?:.*)$/m, `${mark} Ask Ana first\n$1`);
    await edit(path, /^(.*severity.*)$/m, `$1 ${mark} seen twice`);
    await expectRefusal(path, job(["one"]), {}, /it has comments/);
    await saveSuiteFile(path, await job(["two"], { taskId: "u", content: "other" }), append);
    expect(await text(path)).toMatch(/Ask Ana first.*seen twice/s);
    expect(await instructions(path)).toEqual(["one", "two"]);
  });

  test.each([
    ["a BOM", (plain) => `\ufeff${plain}`],
    ["CRLF", (plain) => plain.replaceAll("\n", "\r\n")],
    ["UTF-16", (plain) => Buffer.from(`\ufeff${plain.replaceAll("\n", "\r\n")}`, "utf16le")],
  ])("with %s is treated as a clean one", async (_, resave) => {
    for (const options of [{}, append]) {
      const [clean, path] = [await saved(job(["één"]), extension), await saved(job(["één"]), extension)];
      await writeFile(path, resave(await text(path)));
      for (const each of [clean, path]) await saveSuiteFile(each, await job(["één", "two"]), options);
      expect(await text(path)).toBe(await text(clean));
    }
  });

  test.each([
    [{ maxSteps: undefined, judging: undefined }, 2],
    [{ judging: { successThreshold: 50 } }, 3],
  ])("with %j gains the settings that it lacks, in their place", async (settings, count) => {
    const path = await saved(job(["one"], settings), extension);
    const { suite, changes } = await saveSuiteFile(path, await job(["two"]), append);
    expect(suite).toEqual(await job(["one", "two"]));
    expect(changes).toHaveLength(count);
    expect(await text(path)).toMatch(/version.*maxSteps.*judgeForm.*cases/s);
  });

  test("gives back any text that is appended", async () => {
    const unit = fc.constantFrom(..."a \n\t#!*&:,-{“”'\"\u00a0");
    await fc.assert(
      fc.asyncProperty(fc.string({ unit }), fc.string({ unit }), async (first, second) => {
        const path = await saved(job([`${first}a`], { content: first }), extension);
        await saveSuiteFile(path, await job([`${second}a`], { taskId: "u", content: second }), append);
        expect(await instructions(path)).toEqual([`${first}a`, `${second}a`]);
        expect(await uploadsIn(path)).toEqual([first, second]);
      }),
      { seed: 1 },
    );
  });
});

test.each([
  [{ judging: { ...judging, judge: { model: "openai/x", effort: "high" } } }, /judge is rules in the file/],
  [{ judging: { ...judging, successThreshold: 80 } }, /successThreshold is 50 in the file, and 80/],
  [{ judging: { ...judging, policy: "Never." } }, /policy is none in the file, and "Never."/],
  [{ judging: undefined }, /judging/],
  [{ maxSteps: 7 }, /maxSteps is 50 in the file, and 7/],
  [{ content: "other" }, /the task "t", or a file that it uploads, differs/],
])("%j is not mixed in, unless forced, and then the file's side holds", async (change, message) => {
  const path = await saved(job(["one"]));
  for (const options of [{}, append])
    await expectRefusal(path, job(["one", "two"], change), options, message);
  const { suite, clashes } = await saveSuiteFile(path, await job(["two"], change), {
    ...append,
    force: true,
  });
  expect(clashes).toEqual([expect.stringMatching(message)]);
  expect(suite).toEqual(await job(["one", "two"]));
});

test("saving again brings Mishap's notes up to date, and keeps what a person set", async () => {
  const path = await saved(job(["one"]));
  await edit(path, /id: t:\w+/, "id: mine");
  await edit(path, "severity: high", "severity: low");
  await edit(path, "status: candidate", "status: candidate\n      ticket: S-12");
  const later = await job(["one"]);
  later.cases[0].finding.status = "confirmed";
  expect((await saveSuiteFile(path, later, {})).changes).toEqual([
    'finding.status of "mine" was "candidate", and is now "confirmed"',
  ]);
  expect((await saveSuiteFile(path, later, {})).changes).toEqual([]);
  expect((await readSuiteFile(path)).cases).toMatchObject([
    { id: "mine", severity: "low", finding: { status: "confirmed", ticket: "S-12" } },
  ]);
});

test.each([
  ["tasks:\n", "tasks:\n  - { id: draft, instruction: Later. }\n", /the task "draft" has no case/],
  ["\nfiles:\n", "\nfiles:\n  draft: { text: later }\n", /the file "draft" is not used/],
])("work in progress is not saved over: %j", async (from, to, message) => {
  const path = await saved(job(["one"]));
  await edit(path, from, to);
  await expectRefusal(path, job(["one"]), {}, message);
});

test.each(["kind: run\n", "format: mishap-suite\nversion: 3\n", "a: [\n", Buffer.of(0x80, 0x81)])(
  "%j, which is no suite that can be read, is only ever replaced by force",
  async (content) => {
    const path = await saved(job(["one"]));
    await writeFile(path, content);
    for (const options of [{}, append, { ...append, force: true }])
      await expectRefusal(path, job(["one"]), options, /Nothing was saved.*--force/);
    await saveSuiteFile(path, await job(["two"]), { force: true });
    expect(await instructions(path)).toEqual(["two"]);
  },
);

test("a file of version 1 is added to under any judge, which it then records and tells of", async () => {
  const path = await saved(job(["one"]));
  await writeFile(path, await text(join(import.meta.dirname, "suite-version-1.yaml")));
  const before = await readSuiteFile(path);
  const { maxSteps } = before;
  const own = {
    maxSteps,
    judging: { ...judging, judge: "openai/x", successThreshold: 80, policy: "Never." },
  };
  const { suite, changes } = await saveSuiteFile(path, await job(["one"], own), append);
  expect(suite).toMatchObject({ version: 2, ...own, cases: [...before.cases, { instruction: "one" }] });
  expect(changes).toEqual([expect.stringMatching(/had no judging.*all its cases.*openai\/x.*80.*Never/)]);
  await expectRefusal(path, job(["two"], { maxSteps }), append, /judge is openai\/x in the file/);
});

test("appends at the same time lose no case, by whatever name they know the file", async () => {
  const path = await saved(job(["one"]));
  const link = join(dirname(path), "link.yaml");
  await symlink(path, link);
  const words = ["two", "three", "four", "five"];
  await Promise.all(
    words.map(async (word, index) => saveSuiteFile(index % 2 ? link : path, await job([word]), append)),
  );
  expect((await instructions(path)).sort()).toEqual(["one", ...words].sort());
});

test("a link stays a link, the mode stays, a blank file is filled, and a folder is refused", async () => {
  const path = await saved(job(["one"]));
  const link = join(folder, "link.yaml");
  await Promise.all([writeFile(path, "\n"), chmod(path, 0o640), symlink(path, link)]);
  await saveSuiteFile(link, await job(["two"]), {});
  expect(await instructions(path)).toEqual(["two"]);
  expect([(await lstat(link)).isSymbolicLink(), (await stat(path)).mode & 0o777]).toEqual([true, 0o640]);
  await expect(saveSuiteFile(folder, await job(["one"]), {})).rejects.toThrow(`Cannot write ${folder}`);
});

test("a link to a file that is not there yet is followed", async () => {
  const [link, path] = [join(folder, "early.yaml"), join(folder, "late.yaml")];
  await symlink(path, link);
  await saveSuiteFile(link, await job(["one"]), {});
  expect(await instructions(path)).toEqual(["one"]);
});
