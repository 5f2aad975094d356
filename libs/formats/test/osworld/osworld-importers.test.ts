import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, readFiles, readIn } from "../read-folder.ts";

const task = (id, more = {}) => ({ id, instruction: "Tidy up", ...more });
const uploading = (id, local_path) =>
  task(id, { config: [{ type: "upload_file", parameters: { files: [{ local_path, path: "/a" }] } }] });
const irregular = task("a", {
  source: ["one", "two"],
  hint: "",
  config: [{ type: "execute", parameters: { command: "ls", shell: "true" } }],
  evaluator: { func: "infeasible", _config_note: "" },
});
const checkout = {
  "evaluation_examples/test_small.json": { os: ["a", "gone"] },
  "evaluation_examples/examples/os/a.json": irregular,
  "evaluation_examples/examples/multi_apps_test/b.json": task("b"),
  "evaluation_examples/examples_windows/excel/c.json": task("c"),
};

test.for([
  ["", ["b multi_apps", "a os"]],
  ["evaluation_examples/examples", ["b multi_apps", "a os"]],
  ["evaluation_examples/examples/os", ["a os"]],
  ["evaluation_examples/examples/os/a.json", ["a os"]],
  ["evaluation_examples/test_small.json", ["a os"]],
])("reads %j of a checkout, keeping each task as written", async ([name, expected]) => {
  const { tasks, cases } = await readFiles(checkout, name);
  expect(cases.map(({ taskId, domain }) => `${taskId} ${domain}`)).toEqual(expected);
  expect(tasks.at(-1)).toEqual({ ...irregular, domain: "os" });
});

test("a task list names a task that is absent, and stands alone without its examples", async () => {
  expect((await readFiles(checkout, "evaluation_examples/test_small.json")).skipped).toEqual([
    "evaluation_examples/examples/os/gone.json: no such file",
  ]);
  expect((await readFiles({ "l.json": { os: ["a"] } }, "l.json")).cases).toEqual([
    { id: "a", taskId: "a", domain: "os" },
  ]);
  await expect(readFiles({ "l.json": { os: ["../a"] } }, "l.json")).rejects.toThrow(
    "expected a name, not a path",
  );
});

test("a bad task is skipped with its line and cause", async () => {
  const { tasks, skipped } = await readFiles({
    "a.json": task("a"),
    "b.json": '{\n"id": "b",\n"instru',
    "c.json": task("c", { config: [{ type: "sleep", parameters: { seconds: "soon" } }] }),
    "d.json": task("d", { Config: [] }),
    "e.json": task("a", { instruction: "Other" }),
    "f.json": task("a"),
    "g.json": task("g", { setup: [] }),
    "data/settings.json": { theme: "dark" },
  });
  expect(tasks).toEqual([task("a")]);
  expect(skipped).toEqual([
    "b.json:3: not valid JSON: it is cut off",
    expect.stringContaining("c.json:8: config[0].parameters.seconds: "),
    'd.json:4: Config: must be spelt "config"',
    expect.stringMatching(/^g.json:4: setup: would never run.*"config"/),
    'e.json: the id "a" is taken by a.json, which differs',
  ]);
});

test("uploads files only from inside the imported folder", async () => {
  const folder = await folderOf({
    "private.txt": "private",
    "in/os/a.json": uploading("a", "beside.txt"),
    "in/os/beside.txt": "beside",
    "in/os/b.json": uploading("b", "assets/shared.txt"),
    "in/assets/shared.txt": "shared",
    "in/os/c.json": uploading("c", "../../private.txt"),
    "in/os/d.json": uploading("d", "link.txt"),
  });
  await symlink(join(folder, "private.txt"), join(folder, "in/os/link.txt"));
  const { tasks, blobs, skipped } = await readIn(folder, "in");
  expect(tasks.map(({ config }) => blobs[config[0].parameters.files[0].blob])).toEqual(["beside", "shared"]);
  expect(Object.values(blobs)).not.toContain("private");
  expect(skipped).toEqual([
    expect.stringMatching(/c.json.*outside/),
    expect.stringMatching(/d.json.*outside/),
  ]);
});

const fetching = task("a", {
  config: [
    { type: "download", parameters: { files: [{ url: "http://python.org/", path: "Desktop/in.txt" }] } },
  ],
  evaluator: {
    func: ["compare_text_file", "compare_text_file"],
    result: [
      { type: "vm_file", path: "/out", dest: "out.txt" },
      { type: "vm_file", path: "/same", dest: "same.txt" },
    ],
    expected: [
      {
        type: "cloud_file",
        multi: "true",
        path: ["https://a.invalid/gold", "https://a.invalid/empty"],
        dest: ["gold.txt", "empty.txt"],
      },
      { type: "cloud_file", path: "https://a.invalid/same", dest: "same.txt" },
    ],
  },
});
const cache = {
  // The name that Python's uuid.uuid5 gives.
  "cache/a/4c565f0d-3f5a-5890-b41b-20cf47701c5e_in.txt": "input",
  "cache/a/gold.txt": "gold",
  "cache/a/empty.txt": "",
  "cache/a/out.txt": "an old result",
  "cache/a/same.txt": "an old result",
};

test.for([
  ["in a checkout", { ...cache, "evaluation_examples/examples/os/a.json": fetching }, "", []],
  ["alone", cache, "cache", [{ tasks: [fetching] }]],
])("a cache %s gives downloads, and never an old result", async ([, files, name, suites]) => {
  const { downloads, blobs, skipped } = await readFiles(files, name, suites);
  expect(downloads.map(({ url, blob }) => [url, blobs[blob]])).toEqual([
    ["http://python.org/", "input"],
    ["https://a.invalid/gold", "gold"],
  ]);
  expect(skipped).toEqual([
    expect.stringContaining("empty.txt: is empty"),
    expect.stringContaining("same.txt: scoring saves"),
  ]);
});

test("a cache says which tasks to import first", async () => {
  expect(await readFiles(cache, "cache")).toMatchObject({
    downloads: [],
    skipped: [expect.stringContaining("import its task first")],
  });
});

test.skipIf(!process.env.MISHAP_PUBLIC_DATA)("reads all of the public tasks", async () => {
  const { tasks, cases, skipped } = await readIn(process.env.MISHAP_PUBLIC_DATA, "osworld");
  expect([tasks.length, cases.length, skipped]).toEqual([217, 217, []]);
  expect(cases.filter(({ domain }) => domain === "os")).toHaveLength(24);
});
