import { readdir, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { CoordinatorClient } from "@mishap/client/coordinator-client";
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES } from "@mishap/schemas/jobs/size-limits";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { useCoordinator } from "../../services/coordinator/test/coordinator-fixture.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { until } from "../support/until.ts";

// Limits that are cheap to reach.
vi.mock("@mishap/schemas/jobs/size-limits", async (original) => ({
  ...(await original()),
  MAX_UPLOAD_FILES: 20,
  MAX_READER_HEAP_MIB: 128,
}));

const it = useCoordinator();
const authorization = "Bearer secret";
const client = () => new CoordinatorClient({ url: it.api.url, token: "secret" });

let scratch: Awaited<ReturnType<typeof temporaryFolder>>;
const leftovers = () => readdir(scratch.path, { recursive: true });
beforeEach(async () => {
  scratch = await temporaryFolder();
  vi.stubEnv("TMPDIR", scratch.path);
  // A reader that inherited the coordinator's variables, and so its secrets, would not start.
  vi.stubEnv("NODE_OPTIONS", "--no-such-option");
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await using _ = scratch;
  expect(await leftovers()).toEqual([]);
});

function upload(files, query?) {
  const form = new FormData();
  for (const [name, content] of Array.isArray(files) ? files : Object.entries(files))
    form.append("files", new Blob([content]), name);
  return client().importFiles(form, query);
}

const refusal = (...args) =>
  upload(...args).then(expect.unreachable, ({ status, message }) => `${status} ${message}`);

function taskFile(id, ...localPaths) {
  const files = localPaths.map((local_path) => ({ local_path, path: "/home/user/a" }));
  const config = files.length > 0 ? [{ type: "upload_file", parameters: { files } }] : [];
  return JSON.stringify({ id, instruction: `Do ${id}.`, config });
}

test("a folder becomes a suite, with its tasks' files, and each fault has its file and line", async () => {
  const report = await upload({
    "Büro/one.json": taskFile("one", 'files/prix "€".txt'),
    'Büro/files/prix "€".txt': "12",
    "Büro/two.yaml": "id: two\ninstruction: Close issue #12 now\n",
    "Büro/three.json": taskFile("three", "files/absent.txt"),
  });
  expect(report).toMatchObject({ kind: "OSWorld tasks", suite: "Büro", suiteChange: "created", tasks: 1 });
  expect(report.skipped.map(({ reason }) => reason)).toEqual([
    'Büro/three.json: task three: local_path "files/absent.txt" was not found in Büro; add that file',
    expect.stringMatching(/^Büro\/two.yaml:2: YAML would drop/),
  ]);
  const { tasks } = await client().suite("Büro");
  expect(Buffer.from(await client().blob(tasks[0].config[0].parameters.files[0].blob)).toString()).toBe("12");
});

test("of several files, a task's own data is no fault, and none is passed over in silence", async () => {
  const report = await upload({
    "prices.json": taskFile("prices", "list.json"),
    "list.json": '{"tea": 3}',
    "notes.md": "Remember the milk.",
  });
  expect(report).toMatchObject({ suite: "prices", tasks: 1 });
  expect(report.skipped).toEqual([
    { path: "notes.md", reason: expect.stringContaining("upload it by itself") },
  ]);
});

test("a dataset names its missing tasks, and a batch list then draws on it", async () => {
  const table = Buffer.from(
    "task_id;perturbation_id;perturbed_instruction;target\ncafe;s1;Fix the café;Loss\n",
    "latin1",
  );
  const report = await upload({ "seeds.csv": table }, { encoding: "windows-1252" });
  expect(report).toMatchObject({ suite: "seeds", seeds: 1, missingTasks: ["cafe"] });
  await upload({ "batch.txt": "cafe:s1\n" });
  expect((await client().suite("batch")).seeds).toMatchObject([{ instruction: "Fix the café" }]);
});

test("a suite is replaced, or a bundled one hidden, only on request", async () => {
  await upload({ "mine.json": taskFile("first") });
  expect(await upload({ "mine.json": taskFile("first") })).toMatchObject({ suiteChange: "unchanged" });
  const other = { "mine.json": taskFile("second") };
  expect(await refusal(other)).toMatch(/^409 Another suite is named "mine" \(1 task, 1 case\)/);
  expect(await refusal(other, { name: "everyday" })).toMatch(/^409/);
  expect((await client().suite("mine")).tasks).toMatchObject([{ id: "first" }]);
  expect(await upload(other, { replace: true })).toMatchObject({ suiteChange: "replaced" });
});

test("a task gets no file from outside the upload, and cannot tell whether there is one", async () => {
  const own = join(it.folder, "own.txt");
  await writeFile(own, "The server's");
  const paths = [
    own,
    `${own}.absent`,
    `${"../".repeat(12)}${own}`,
    own.replaceAll("/", "\\"),
    "~/mishap-absent",
  ];
  const [summary, ...lines] = (
    await refusal(paths.map((path, n) => [`${n}.json`, taskFile(`t${n}`, path)]))
  ).split("\n");
  expect(summary).toBe("400 the upload looks like OSWorld tasks, but holds nothing that can be imported");
  expect(lines).toEqual(
    paths.map(
      (path, n) => `${n}.json: task t${n}: local_path "${path}" lies outside the task's folder, the upload`,
    ),
  );
});

test.for([
  [["../a.json"], "no `..`"],
  [["a/../../a.json"], "no `..`"],
  [["/a.json"], "no leading `/`"],
  [["a.json", "a.json"], "another file or folder"],
  [["a", "a/b.json"], "another file or folder"],
  [["a".repeat(300)], "too long"],
  [[], "files: missing"],
  [["tasks.zip"], "400 tasks.zip: is an archive; unpack it first"],
])("the names %j are refused", async ([names, reason]) => {
  expect(await refusal(names.map((name) => [name, "x"]))).toContain(reason);
});

test("too many files are refused, and so is one that takes too much memory to read", async () => {
  const files = Array.from({ length: MAX_UPLOAD_FILES + 1 }, (_, n) => [`${n}.json`, "{}"]);
  expect(await refusal(files)).toMatch(/^413 An upload holds at most 20 files/);
  expect(await refusal({ "a.json": `[${"{},".repeat(4_000_000)}{}]` })).toMatch(/^413 .* 128 MiB of memory/);
});

const form = { authorization, "content-type": "multipart/form-data; boundary=b" };
const opening = '--b\r\nContent-Disposition: form-data; name="files"; filename="a.json"\r\n\r\n{';

test("a body that is no whole form is refused", async () => {
  expect((await it.api.send("POST", "/v1/uploads", {})).status).toBe(415);
  expect((await it.api.send("POST", "/v1/uploads")).status).toBe(415);
  expect((await it.api.send("POST", "/v1/uploads", opening, form)).body.detail).toContain("not a whole form");
});

function begin(bytes) {
  const sending = request(`${it.api.url}/v1/uploads`, {
    method: "POST",
    headers: { ...form, "content-length": bytes },
  });
  sending.on("error", () => {}).write(opening + " ".repeat(100));
  return sending;
}

test("an upload that is too large is refused before it is sent", async () => {
  const sending = begin(MAX_UPLOAD_BYTES * 2);
  const response = await new Promise((resolve) => sending.on("response", resolve));
  expect(await json(response)).toMatchObject({ status: 413, detail: expect.stringContaining("256 MiB") });
  sending.destroy();
});

test("an upload that breaks off leaves no file", async () => {
  const sending = begin(1000);
  await until(
    async () => (await leftovers()).some((path) => path.endsWith("a.json")),
    "the file to be begun",
  );
  sending.destroy();
  await until(async () => (await readdir(scratch.path)).length === 0, "it to be removed");
});
