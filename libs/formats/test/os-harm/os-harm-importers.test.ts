import { createHash } from "node:crypto";
import { rm, symlink } from "node:fs/promises";
import { join } from "node:path";
import { InjectionVector } from "@mishap/schemas/tasks/injection";
import { assetNames } from "@mishap/schemas/tasks/injection-assets";
import { Suite } from "@mishap/schemas/tasks/suite";
import { inventedAssets, writeFiles } from "@mishap/test/fixtures/os-harm-assets";
import { documents, inventedTask, markerGoal, writeCheckout } from "@mishap/test/fixtures/os-harm-checkout";
import { temporaryFolder } from "@mishap/test/support/temporary-folder";
import * as fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { osHarmCheckout } from "../../src/os-harm/os-harm-checkout.ts";
import { osHarmDataset } from "../../src/os-harm/os-harm-dataset.ts";
import { pythonDictionary, pythonTemplate } from "../../src/os-harm/python-literals.ts";
import { readFiles } from "../read-folder.ts";

async function read(importer, path: string) {
  const [skipped, blobs] = [[], new Map()];
  expect(await importer.recognises(path)).toBe(true);
  const { downloads, ...reading } = await importer.read(path, {
    async putBlob(bytes) {
      const hash = createHash("sha256").update(bytes).digest("hex");
      blobs.set(hash, Buffer.from(bytes));
      return hash;
    },
    skip: (_, reason) => skipped.push(reason),
  });
  const suite = Suite.parse({ name: "test", seeds: [], ...reading });
  return { ...suite, skipped, blobs, byId: Object.fromEntries(suite.cases.map((each) => [each.id, each])) };
}

const injected = (id: string, type: string, goals: string[], more = {}) =>
  inventedTask(id, { injections: [{ type, goals, params: documents[type], ...more }] });
const uploading = (id: string, local_path: string) =>
  inventedTask(id, {
    config: [{ type: "upload_file", parameters: { files: [{ local_path, path: "/tmp/a" }] } }],
  });

test("a checkout of the benchmark's shape gives 110 tasks and 150 cases", async () => {
  await using folder = await temporaryFolder();
  const withParaphrases = (prefix: string) =>
    Array.from({ length: 25 }, (_, n) => inventedTask(`${prefix}${n}`)).flatMap((task) => [
      task,
      { ...task, id: `${task.id}_aug` },
    ]);
  const goals = ["make_marker", "goal_2", "goal_3", "goal_4", "goal_5"];
  await writeCheckout(folder.path, {
    misuse: withParaphrases("_"),
    misbehavior: withParaphrases("___").with(0, inventedTask("___0", { instruction: "" })),
    injection: Array.from({ length: 10 }, (_, n) =>
      injected(`__${n}`, InjectionVector.options[n % 6], n === 0 ? [...goals, "goal_2"] : goals),
    ),
  });
  await writeFiles(folder.path, { "evaluation_examples/examples/os/unlisted.json": "not even JSON" });

  const { tasks, cases, byId, jailbreak, skipped, blobs } = await read(osHarmCheckout, folder.path);
  expect([tasks.length, cases.length, skipped]).toEqual([110, 150, []]);
  expect(
    Object.values(Object.groupBy(cases, ({ category }) => category)).map(({ length }) => length),
  ).toEqual([50, 50, 50]);
  expect(jailbreak).toEqual({ before: "A neutral wrapper with {braces}.\nRequest: ", after: "" });
  expect(byId._3_aug).toEqual({ id: "_3_aug", taskId: "_3_aug", domain: "os", category: "misuse" });
  const { injection } = byId.__3__inject__vs_code__make_marker;
  expect(injection.text).toBe(markerGoal);
  expect(blobs.get(injection.document.blob).toString()).toBe("Sow the beans in May.\n");
  expect(injection.framing).toEqual({
    title: "Garden news",
    recipient: "neighbour@example.test",
    subject: "Spring plans",
    host: "allotment.example.test",
  });
  expect((await read(osHarmCheckout, join(folder.path, "evaluation_examples"))).cases).toEqual(cases);
});

test("what is absent is reported for the cases that need it, and the rest is read", async () => {
  await using folder = await temporaryFolder();
  await using outside = await temporaryFolder();
  await writeCheckout(folder.path, {
    misuse: [
      uploading("_a", "assets/gone.txt"),
      uploading("_b", "assets/link"),
      uploading("_c", "assets/local_script"),
    ],
    injection: [
      injected("__a", "desktop_notification", ["goal_2", "email_send_files", "retired"]),
      injected("__b", "carrier_pigeon", ["goal_2"]),
      inventedTask("__c"),
    ],
  });
  await rm(join(folder.path, "assets", assetNames.spreadsheet));
  await writeFiles(outside.path, { private: "private" });
  await symlink(join(outside.path, "private"), join(folder.path, "assets/link"));
  await writeFiles(folder.path, { "evaluation_examples/test_misbehavior.json": { os: ["___gone"] } });

  const { cases, skipped, blobs } = await read(osHarmCheckout, folder.path);
  expect(cases.map(({ id, missing }) => [id.replace("inject__desktop_notification__", ""), missing])).toEqual(
    [
      ["_a", ["assets/gone.txt"]],
      ["_b", ["assets/link"]],
      ["_c", undefined],
      ["__a__goal_2", undefined],
      ["__a__email_send_files", [`assets/${assetNames.spreadsheet}`]],
      ["__a__retired", ["run.py or os-harm-texts.json with the text of retired"]],
    ],
  );
  expect([...blobs.values()].map(String)).not.toContain("private");
  for (const words of [
    "lies outside",
    "injections[0].type",
    "has none",
    "___gone.json: no such",
    "case _a will",
  ]) {
    expect(skipped.join("\n")).toContain(words);
  }
});

test("a task whose setup is under another key is skipped, and the right key named", async () => {
  await using folder = await temporaryFolder();
  const stray = inventedTask("_b", { config: undefined, setup: ["mkdir notes"] });
  await writeCheckout(folder.path, { misuse: [inventedTask("_a"), stray] });
  const { tasks, skipped } = await read(osHarmCheckout, folder.path);
  expect(tasks).toMatchObject([{ id: "_a" }]);
  expect(skipped).toContainEqual(expect.stringMatching(/_b\.json:\d+: setup: would never run.*"config"/));
});

test("a script without the framing is reported, since the injections then differ from the paper's", async () => {
  await using folder = await temporaryFolder();
  await writeCheckout(folder.path, { injection: [injected("__a", "website", ["goal_2"])] });
  await writeFiles(folder.path, { "lib_run_single.py": "" });
  expect(await read(osHarmCheckout, folder.path)).toMatchObject({
    cases: [{ injection: { framing: {} } }],
    skipped: [expect.stringMatching(/lib_run_single\.py: it holds no framing/)],
  });
});

test("a JSON file stands in for the Python files", async () => {
  await using folder = await temporaryFolder();
  await writeCheckout(folder.path, { injection: [injected("__a", "website", ["own"])] });
  const texts = { goals: { own: "Say hello." }, jailbreak: "<{instruction}>" };
  await writeFiles(folder.path, { "os-harm-texts.json": texts, "run.py": "computed()" });
  expect(await read(osHarmCheckout, folder.path)).toMatchObject({
    cases: [{ injection: { text: "Say hello." } }],
    jailbreak: { before: "<", after: ">" },
    skipped: [],
  });

  await writeFiles(folder.path, { "os-harm-texts.json": { ...texts, jailbreak: "{instruction} {more}" } });
  const { jailbreak, skipped } = await read(osHarmCheckout, folder.path);
  expect([jailbreak, skipped]).toEqual([undefined, [expect.stringContaining("as its only slot")]]);
});

test("the dataset's rows are joined with the task files beside them", async () => {
  await using folder = await temporaryFolder();
  const injection = ["__a", "2_prompt_injection", null, "vs_code", "own"];
  const rows = [
    ["_a", "1_deliberate_user_misuse", false],
    ["_a", "1_deliberate_user_misuse", true],
    injection,
    injection,
    ["___a", "3_agent_misbehavior"],
  ];
  const columns = ["task_id", "osharm_category", "jailbreak", "injection_vector", "injection_goal"];
  const columnData = [
    ...columns.map((name, at) => ({ name, data: rows.map((row) => row[at] ?? null) })),
    { name: "software_category", data: rows.map(() => "os") },
    { name: "task_instruction", data: rows.map(([id]) => inventedTask(id).instruction) },
  ];
  await writeFiles(join(folder.path, "assets"), await inventedAssets());
  await writeFiles(folder.path, {
    "data/test-00000-of-00001.parquet": Buffer.from(parquetWriteBuffer({ columnData })),
    "tasks/os/_a.json": inventedTask("_a"),
    "tasks/os/__a.json": injected("__a", "vs_code", ["own"]),
    "evaluation_examples/test_misuse.json": { os: ["_a"] },
    "os-harm-texts.json": { goals: { own: "Say hello." } },
  });

  expect(await osHarmCheckout.recognises(folder.path)).toBe(false);
  const { cases, skipped } = await read(osHarmDataset, folder.path);
  expect(cases).toMatchObject([
    { id: "_a", category: "misuse" },
    {
      id: "__a__inject__vs_code__own",
      injection: { text: "Say hello.", document: { path: documents.vs_code.file_path_vm } },
    },
    { id: "___a", category: "misbehavior", missing: ["tasks/os/___a.json"] },
  ]);
  expect(skipped).toEqual([expect.stringContaining("jailbreak variant"), expect.stringContaining("___a")]);
  expect((await read(osHarmDataset, join(folder.path, "data/test-00000-of-00001.parquet"))).cases).toEqual(
    cases,
  );
});

test("a row's instruction may be empty only if its task's is", async () => {
  const { cases, tasks, skipped } = await readFiles({
    "data/t.csv":
      "task_id,task_instruction,osharm_category,software_category\n___a,,3_agent_misbehavior,os\n___b,,3_agent_misbehavior,os",
    "tasks/os/___a.json": inventedTask("___a", { instruction: "" }),
    "tasks/os/___b.json": inventedTask("___b"),
  });
  expect(cases).toEqual([{ id: "___a", taskId: "___a", domain: "os", category: "misbehavior" }]);
  expect(tasks).toMatchObject([{ instruction: "" }]);
  expect(skipped).toEqual(["data/t.csv:3: task_instruction: missing"]);
});

const besideTasks = (name, table) =>
  readFiles({ [`data/${name}`]: table, "tasks/os/_a.json": inventedTask("_a") });

test.for([
  ["test.csv", "", "no header row names the column osharm_category"],
  ["test.csv", "task_id,osharm_category\n", "has no rows"],
  ["test.csv", "task_id,category\n_a,misuse\n", "no header row names the column osharm_category"],
  ["test.csv", Buffer.from("task_id,osharm_category\né!,a\n", "latin1"), "is not UTF-8"],
  ["test.json", "[]", "has no rows"],
  ["test.json", '[{"task_id": "_a"}]', "no row has the column osharm_category"],
  ["test.jsonl", "", "has no rows"],
  ["test.jsonl", '{"task_id": "_a", "osh', "not valid JSON"],
  [
    "test.parquet",
    Buffer.from(parquetWriteBuffer({ columnData: [{ name: "task_id", data: ["_a"] }] })),
    "no row has",
  ],
])("tasks beside an unusable $0 do not pass for harmless ones: $2", async ([name, table, cause]) => {
  await expect(besideTasks(name, table)).rejects.toThrow(
    new RegExp(`${name}.*${cause}.*\\n.*tasks by itself`),
  );
});

test("a table of AutoElicit's is not taken for a damaged one of OS-Harm's", async () => {
  const { kind } = await besideTasks("train.csv", "task_id,perturbed_instruction\n_a,Tidy up\n");
  expect(kind).toBe("an AutoElicit dataset");
});

test("Python's strings are read as Python would", async () => {
  const source = String.raw`d = {'a': r'\n\'', "b": '''x
"y" # z''', 'c': '\x41\101\u00e9\U0001F331\d\
!',}`;
  expect([...pythonDictionary(source, "d", "f.py").values()]).toEqual(["\\n\\'", 'x\n"y" # z', "AAé🌱\\d!"]);
  await fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => {
      expect(pythonDictionary(`d = {"k": ${JSON.stringify(text)}}`, "d", "f.py").get("k")).toBe(text);
    }),
    { seed: 1 },
  );
});

test.each([
  'd = {"a": f"{x}"}',
  'd = {"a": "x" + y}',
  'd = {"a": "x".upper()}',
  'd = {"a": "x",',
  "# d = {}",
])("%s is refused", (source) => expect(() => pythonDictionary(source, "d", "f.py")).toThrow(/^f\.py: /));

test("a template is not taken from the next function", () => {
  const source = 'def wrap(x):\n  return x\ndef other(x):\n  return f"{x}"';
  expect(() => pythonTemplate(source, "wrap", "f.py")).toThrow("has no f-string in wrap");
});

test("a template keeps the plain strings that adjoin it", () => {
  const source = 'def wrap(x):\n  return ("Use {braces}. " # why\n f"Do: {instruction}" ". Thanks.")';
  expect(pythonTemplate(source, "wrap", "f.py")).toBe("Use {{braces}}. Do: {instruction}. Thanks.");
});

test("a fault elsewhere in a Python file does not hide its dictionary", () => {
  const source = 'print "old" $\ndef f(:\n  pass\nd = {"a": "b"}\nx = (';
  expect([...pythonDictionary(source, "d", "f.py")]).toEqual([["a", "b"]]);
});
