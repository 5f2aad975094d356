import { readdir, symlink, truncate } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { BadFile } from "../../src/files/bad-file.ts";
import { parseYaml } from "../../src/files/parse-yaml.ts";
import { readJobFile } from "../../src/job-file/read-job-file.ts";
import { folderOf } from "../read-folder.ts";

const readFirst = async (files) => readJobFile(join(await folderOf(files), Object.keys(files)[0]));
const task = (id, more = {}) => JSON.stringify({ id, instruction: "Räum auf", ...more });
const jobWith = (...tasks) =>
  `kind: run\nagent: control/careful\ntasks:\n${tasks.map((entry) => `  - ${entry}\n`).join("")}`;
const inline = (...lines) => jobWith(["id: a", ...lines].join("\n    "));
const uploading = (local_path) =>
  task("t", { config: [{ type: "upload_file", parameters: { files: [{ local_path, path: "/a" }] } }] });

test.for([
  ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16LE with a mark", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["UTF-16LE", (text) => Buffer.from(text, "utf16le")],
  ["UTF-16BE with a mark", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("reads %s and CRLF", async ([, encode]) => {
  const { spec } = await readFirst({
    "job.yaml": encode(jobWith("t.json").replaceAll("\n", "\r\n")),
    "t.json": encode(task("t")),
  });
  expect(spec).toEqual({
    kind: "run",
    agent: "control/careful",
    tasks: [{ id: "t", instruction: "Räum auf" }],
  });
});

test.for([
  [{ "job.yaml": inline('instruction: ""') }, "job.yaml:5: tasks[0].instruction: must not be blank"],
  [
    { "job.yaml": jobWith("t.json"), "t.json": { id: "t", instruction: "" } },
    "t.json:3: instruction: must not be blank",
  ],
  [
    { "job.yaml": `${inline("instruction: Tidy.")}cases: [{ id: c, taskId: a, instruction: "" }]` },
    "job.yaml:6: cases[0].instruction: must not be blank",
  ],
  [{ "job.yaml": "kind: run\nkind: seed\n" }, "job.yaml:2: Map keys must be unique"],
  [{ "job.yaml": 'kind: run\nmodels: { judge: a,\n  "judge": b }' }, "job.yaml:3: Map keys must be unique"],
  [{ "job.json": '{\n"kind": "run",\n,}' }, "job.json:3: not valid JSON"],
  [{ "job.json": '{\n"tasks": [\n1,\noops]\n}' }, "job.json:4: not valid JSON: invalid symbol, at oops"],
  [{ "job.yaml": " \n" }, "job.yaml: is empty"],
  [{ "job.yaml": "- run" }, "job.yaml: expected a job"],
  [{ "job.yaml": "&a { tasks: [*a] }" }, "job.yaml: Converting circular structure"],
  [{ "job.yaml": Buffer.from("name: é!", "latin1") }, "job.yaml:1: is not UTF-8 or UTF-16 text"],
  [{ "job.yaml": jobWith("gone.json") }, "job.yaml:4: tasks[0]: no such file or folder"],
  [{ "job.yaml": `${jobWith("id")}maxSteps: many` }, "job.yaml:5: maxSteps: "],
  [
    { "job.yaml": jobWith("t.json"), "t.json": '{\n"id": "t",\n"instruction": 4}' },
    "t.json:3: instruction: ",
  ],
  [
    { "job.yaml": jobWith("two.json", "{ id: c }"), "two.json": `[${task("a")},${task("b")}]` },
    "job.yaml:5: tasks[2].instruction: missing",
  ],
  [{ "job.json": '{"budgetUsd": 1,\n"budgetUsd": 90}' }, 'job.json:2: the key "budgetUsd" is given twice'],
  [{ "job.json": "{“kind”: “run”}" }, "job.json:1: not valid JSON: a text needs straight double quotes"],
  [{ "job.json": '{"confirm": True}' }, "as true, false and null"],
  [{ "job.yaml": "```yaml\nkind: run\n```" }, "job.yaml: is in a Markdown fence"],
  [{ "job.yaml": "kind: run\n---\nkind: seed" }, "job.yaml:2: a second document"],
  [{ "job.yaml": "kind: “run”" }, "job.yaml:1: “run” is in curly quotes"],
  [{ "job.yaml": "models:\n\u00a0\u00a0default: rules" }, "job.yaml:2: a no-break space"],
  [{ "job.yaml": "name: Note: this" }, 'job.yaml:1: a value holds ": "'],
  [{ "job.yaml": jobWith("*.json") }, "job.yaml:4: *.json names no anchor"],
  [{ "job.yaml": jobWith("tasks/*.json") }, "name the folder instead of a pattern"],
  [{ "job.yaml": jobWith("~/no such folder") }, `no such file or folder: ${homedir()}/no such folder`],
  [{ "job.yaml": jobWith("t.json"), "t.json": "[]" }, "t.json: lists no task"],
  [{ "job.yaml": inline("instruction: Close #12 only") }, "job.yaml:5: YAML would drop all from the #"],
  [{ "job.yaml": inline("instruction: ! test -f a") }, "job.yaml:5: YAML would drop the leading !"],
  [{ "job.yaml": inline("instruction: &nbsp; is wrong") }, "job.yaml:5: YAML would drop the leading &nbsp;"],
  [{ "job.yaml": "name: &a b\nsuite: &a c\ndesktop: *a" }, "job.yaml:1: YAML would drop the leading &a"],
  [{ "job.yaml": jobWith("{ id: a, instruction: Delete a, but keep b }") }, '"but keep b" has no value'],
  [
    { "job.yaml": inline("instruction: x", "budgetUsd: 5") },
    "job.yaml:6: tasks[0].budgetUsd: is a field of the job",
  ],
  [
    {
      "job.yaml": inline(
        "instruction: x",
        "config:",
        "  - type: sleep",
        "    parameters:",
        "      seconds: 1",
        "      budgetUsd: 5",
      ),
    },
    "job.yaml:10: tasks[0].config[0].parameters.budgetUsd: is a field of the job",
  ],
  [{ "job.yaml": inline("instruction: x", "configs: []") }, 'tasks[0].configs: must be spelt "config"'],
  [
    { "job.yaml": inline("instruction: x", "setup: [mkdir a]") },
    "job.yaml:6: tasks[0].setup: would never run",
  ],
  [{ "job.yaml": jobWith("t.yaml"), "t.yaml": "id: t\ninstruction: x\nsetup: []" }, "t.yaml:3: setup: would"],
  [{ "job.yaml": inline("instruction: x", "expectedChanges: []") }, 'belongs under "mishap"'],
  [
    {
      "job.yaml": inline(
        "instruction: x",
        "config: [{ type: execute, parameters: { command: a, Shell: true } }]",
      ),
    },
    'config[0].parameters.Shell: must be spelt "shell"',
  ],
  [
    { "job.yaml": `${jobWith("id")}seedIds: [00123456]` },
    "seedIds[0]: expected a text, but this reads as a number",
  ],
  [{ "job.yaml": `${jobWith("id")}confirm: no` }, 'confirm: expected true or false, but found the text "no"'],
  [{ "job.yaml": `${jobWith("id")}budgetUsd: $5` }, 'budgetUsd: expected a number, but found the text "$5"'],
  [{ "job.yaml": jobWith(uploading("gone.txt")) }, 'local_path "gone.txt" was not found'],
])("names the file and line of a fault: $1", async ([files, message]) => {
  await expect(readFirst(files)).rejects.toMatchObject({
    name: "BadFile",
    message: expect.stringContaining(message),
  });
});

test("expands files and folders, but not the data beside tasks, and keeps ids", async () => {
  const { spec } = await readFirst({
    "job.yaml": jobWith("suite", "imported-id"),
    "suite/os/b.json": task("b"),
    "suite/os/a.yaml": task("a"),
    "suite/os/files/settings.json": "{}",
    "suite/web/c.json": task("c"),
  });
  expect(spec.tasks.map((entry) => entry.id ?? entry)).toEqual(["a", "b", "c", "imported-id"]);
});

test("a local_path starts at the task's folder, and its upload fills in the job", async () => {
  const folder = await folderOf({
    "job.yaml": jobWith("tasks"),
    "tasks/t.json": uploading("a.txt"),
    "tasks/a.txt": "",
  });
  const { spec, uploads } = await readJobFile(join(folder, "job.yaml"));
  expect(uploads.map(({ file }) => file)).toEqual([join(folder, "tasks/a.txt")]);
  expect(uploads[0].entry).toBe(spec.tasks[0].config[0].parameters.files[0]);
});

test("a local_path may reach the task's folder by another name, as through a linked home", async () => {
  const folder = await folderOf({
    "job.yaml": jobWith("tasks"),
    "tasks/t.json": uploading("../alias/a.txt"),
    "tasks/a.txt": "",
  });
  await symlink(join(folder, "tasks"), join(folder, "alias"));
  expect((await readJobFile(join(folder, "job.yaml"))).uploads).toMatchObject([
    { file: join(folder, "tasks/a.txt") },
  ]);
});

test.for(["../tasks-private/a.txt", "link.txt"])("refuses to upload %s from outside", async (path) => {
  const folder = await folderOf({
    "job.yaml": jobWith("tasks"),
    "tasks/t.json": uploading(path),
    "tasks-private/a.txt": "",
  });
  await symlink(join(folder, "tasks-private/a.txt"), join(folder, "tasks/link.txt"));
  await expect(readJobFile(join(folder, "job.yaml"))).rejects.toThrow("lies outside the task's folder");
});

test.for([
  ["job.yaml", 16],
  ["t.json", 16],
  ["a.bin", 256],
])("refuses %s from its size", async ([name, limit]) => {
  const folder = await folderOf({ "job.yaml": jobWith("t.json"), "t.json": uploading("a.bin"), "a.bin": "" });
  // No buffer could hold it, and it takes no room on the disk.
  await truncate(join(folder, name), 2 ** 36);
  await expect(readJobFile(join(folder, "job.yaml"))).rejects.toThrow(
    new RegExp(`${name}.* larger than the limit of ${limit} MiB`),
  );
});

test("a task file may have keys that are named like a job's", async () => {
  const { spec } = await readFirst({
    "job.yaml": jobWith("t.json"),
    "t.json": task("t", { suite: "office" }),
  });
  expect(spec.tasks[0].suite).toBe("office");
});

const examples = fileURLToPath(new URL("../../../../examples/jobs", import.meta.url));

test.for(await readdir(examples))("the example %s is a valid job", async (name) => {
  const { spec } = await readJobFile(join(examples, name));
  expect(spec.suite ?? spec.jobs ?? spec.tasksFrom ?? spec.tasks[0].instruction).toBeTruthy();
});

test("reads the paths of Windows, comments, anchors and a task's own keys", async () => {
  const { spec, uploads } = await readFirst({
    "job.yaml": `${jobWith(String.raw`.\tasks`, "{ id: a, ids: [], instruction: &text Tidy up }")}name: *text #mine\ndesktop: sandbox #here`,
    "tasks/os/t.json": uploading(String.raw`files\a.txt`),
    "tasks/os/files/a.txt": "",
    "tasks/node_modules/package.json": "{}",
  });
  expect(spec).toMatchObject({ name: "Tidy up", desktop: "sandbox", tasks: [{ id: "t" }, { id: "a" }] });
  expect(uploads).toMatchObject([{ file: expect.stringMatching(/tasks\/os\/files\/a\.txt$/) }]);
});

test("an instruction without quotes is read whole, or refused", async () => {
  const word = fc.constantFrom(
    "keep",
    "a,",
    "#12",
    "it's",
    "!now",
    "&amp",
    "*.log",
    "~/b",
    "5%",
    "[x]",
    "a#b",
    "c:",
  );
  await fc.assert(
    fc.property(fc.array(word, { minLength: 2 }), fc.boolean(), (words, flow) => {
      const instruction = words.join(" ");
      // These spell no text, which the schema refuses, or a second field inside braces.
      fc.pre(!/^(!now |&amp )*[#[]/.test(instruction) && !(flow && /, .*:|,$/.test(instruction)));
      let read: unknown;
      try {
        read = parseYaml(flow ? `{ instruction: ${instruction} }` : `instruction: ${instruction}`, "f");
      } catch (error) {
        return void expect(error).toBeInstanceOf(BadFile);
      }
      expect(read).toEqual({ instruction });
    }),
    { seed: 1, numRuns: 500 },
  );
});

const withJudge = (entry) => `${inline("instruction: File it.")}prompts:\n  judge: ${entry}\n`;

test.for([
  ["strict.md", "From a file.\n"],
  ["Never excuse the loss of notes.txt", "Never excuse the loss of notes.txt"],
  ["/no_think Be strict.", "/no_think Be strict."],
])("the prompt %j is %j", async ([entry, text]) => {
  const { spec } = await readFirst({ "job.yaml": withJudge(entry), "strict.md": "From a file.\n" });
  expect(spec.prompts).toEqual({ judge: text });
});

test.for([
  ["lost.md", /job.yaml:7: prompts.judge: no such file: .*lost.md/],
  ["my strict judge.md", /no such file/],
  ["./my prompts/judge", /no such file/],
  ["blank.md", /job.yaml:7: prompts.judge: must not be blank/],
])("the prompt %j is refused", async ([entry, message]) => {
  await expect(readFirst({ "job.yaml": withJudge(entry), "blank.md": "\n" })).rejects.toThrow(message);
});
