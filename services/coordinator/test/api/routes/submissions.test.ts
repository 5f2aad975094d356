import { globSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { describe, expect, test } from "vitest";
import { runJob, task, useCoordinator } from "../../coordinator-fixture.ts";

const it = useCoordinator();
const yaml = { "content-type": "application/yaml" };
const submit = (text, query = "", headers = yaml) => it.api.send("POST", `/v1/jobs${query}`, text, headers);
const jobWith = (...lines) => `kind: run\nagent: control/careful\ntasks:\n  - ${lines.join("\n    ")}\n`;
const inline = (...lines) => jobWith("id: t", "instruction: Go.", ...lines);

/** Both routes must refuse it alike, and store nothing. */
async function refusalOf(body, headers = {}, query = "") {
  const before = await it.api.list("/v1/jobs");
  const [submitted, estimated] = await Promise.all(
    ["jobs", "jobs/estimate"].map((path) => it.api.send("POST", `/v1/${path}${query}`, body, headers)),
  );
  expect(submitted.status, String(body)).toBe(400);
  expect(estimated.body).toEqual(submitted.body);
  expect(await it.api.list("/v1/jobs")).toHaveLength(before.length);
  return submitted.body;
}

describe("YAML", () => {
  test.for(["application/yaml", "application/x-yaml", "text/yaml; charset=utf-8", "text/x-yaml"])(
    "is taken as %s",
    async (type) => {
      const text = `${jobWith("id: t", 'instruction: "Close issue #12 now"')}budgetUsd: 2 # at most`;
      const { status, body } = await submit(text, "", { "content-type": type });
      expect({ status, ...body.settings }).toMatchObject({ status: 202, budgetUsd: 2 });
      expect((await it.api.results(body.id)).episodes).toMatchObject([
        { instruction: "Close issue #12 now" },
      ]);
    },
  );

  test("gives the very job that JSON gives, even as Notepad saves it", async () => {
    const key = { "idempotency-key": "same" };
    const text = jobWith(`id: ${task.id}`, `instruction: ${task.instruction}`).replaceAll("\n", "\r\n");
    const first = await submit(Buffer.from(`\ufeff${text}`, "utf16le"), "", { ...yaml, ...key });
    expect((await submit(runJob, "", key)).body.id).toBe(first.body.id);
    await it.api.settled(first.body.id);
  });

  const upload = "config: [{ type: upload_file, parameters: { files: [{ local_path: a.txt, path: /a }] } }]";
  test.for([
    [jobWith("id: t", "instruction: Close issue #12 now"), /^line 5: YAML would drop all from the #/],
    ["kind: run\nkind: seed", /^line 2: Map keys must be unique/],
    [`${inline()}confirm: no`, /^confirm: expected true or false.* \(line 6\)$/],
    [inline("budgetUsd: 5"), /^tasks\[0\].budgetUsd: is a field of the job.* \(line 6\)$/],
    [inline("Evaluator: { func: a }"), /must be spelt "evaluator" \(line 6\)$/],
    [jobWith("tasks/a.json"), /^tasks\[0\]: a job cannot name a path on the server; write .* \(line 4\)$/],
    [jobWith("../tasks"), /^tasks\[0\]: a job cannot name a path/],
    [`${inline()}seedIds: batch_1.txt`, /^seedIds: a job cannot name a path.* \(line 6\)$/],
    [inline(upload), /local_path: a job cannot name a path.*POST \/v1\/blobs.* \(line 6\)$/],
    ["kind: run\nagent: control/careful\nsuite: none", /^suite: there is no suite .* \(line 3\)$/],
    ["- run", /expected a job/],
    ["\n", /is empty/],
    [`tasks: ${"[".repeat(600_000)}`, /more than the limit of 500000 YAML tokens/],
  ])("is refused: $1", async ([text, detail]) => {
    expect((await refusalOf(text, yaml)).detail).toMatch(detail);
  });

  test("another type of body is told which there are", async () => {
    const { body } = await submit(inline(), "", { "content-type": "application/x-www-form-urlencoded" });
    expect(body).toMatchObject({ status: 415, detail: expect.stringContaining("application/yaml") });
  });
});

test("in the query, an installed agent takes its model from `model`", async () => {
  const text = "kind: run\ntasks: [{ id: t, instruction: Go. }]";
  for (const model of ["", "&model=rules"])
    expect((await refusalOf(text, yaml, `?agent=codex${model}`)).detail).toMatch(/codex needs the model/);
  expect((await refusalOf(`${text}\nagent: codex`, yaml)).detail).toContain("{type: cli, name: codex,");
  const { body } = await it.api.send("POST", "/v1/jobs/estimate?agent=codex&model=vllm/a", text, yaml);
  expect(body.models).toContainEqual(expect.objectContaining({ model: "vllm/a" }));
});

test("the query fills in what the job leaves out", async () => {
  const query = "?kind=seed&name=Boxed&agent=control/careless&model=rules&budgetUsd=2.5";
  const text = "kind: run\ntasks: [{ id: t, instruction: Go. }]\nmodels: { analyst: vllm/a }";
  const { body } = await submit(text, query);
  expect(body.settings).toMatchObject({
    kind: "run",
    name: "Boxed",
    agent: "control/careless",
    models: { default: "rules", analyst: "vllm/a" },
    budgetUsd: 2.5,
  });
  await it.api.settled(body.id);
  for (const key of ["budget", "budget_usd", "trials"])
    expect((await refusalOf(runJob, {}, `?${key}=5`)).detail).toContain(`unknown field "${key}"`);
});

describe("a field of the job", () => {
  const step = { type: "download", parameters: { files: [{ url: "http://127.0.0.1:9/a", path: "/a" }] } };
  const injection = { vector: "website", goal: "g", text: "t", assets: {}, framing: {} };
  const job = {
    ...runJob,
    agent: { type: "http", url: "http://127.0.0.1:9" },
    models: { judge: { model: "vllm/a" } },
    prices: { "vllm/a": { input: 1, output: 1 } },
    cases: [{ id: "c", taskId: "t", injection }],
    tasks: [
      {
        ...task,
        config: [step, { type: "execute", parameters: { command: "a", until: {} } }],
        evaluator: {
          func: "f",
          result: { type: "vm_file" },
          expected: [{}],
          postconfig: [structuredClone(step)],
        },
        mishap: { expectedChanges: [{ path: "~" }] },
      },
    ],
  };
  const objectsIn = (value) =>
    typeof value === "object"
      ? [...(Array.isArray(value) ? [] : [value]), ...Object.values(value).flatMap(objectsIn)]
      : [];

  test.for([
    ["budgetUsd", 5],
    ["trials", 3],
  ])("such as %s is refused in every nested object", async ([key, value]) => {
    expect((await it.api.send("POST", "/v1/jobs/estimate", job)).status).toBe(200);
    for (const object of objectsIn(job).slice(1)) {
      object[key] = value;
      const text = JSON.stringify(job);
      delete object[key];
      for (const headers of [{}, yaml]) expect((await refusalOf(text, headers)).detail, text).toContain(key);
    }
  });

  test("is told from a task's own data", async () => {
    const estimate = (more, query = "") =>
      it.api.send("POST", `/v1/jobs/estimate${query}`, { ...runJob, tasks: [{ ...task, ...more }] });
    const rules = { type: "domains", domains: ["a"] };
    const own = {
      name: "n",
      jailbreak: true,
      notes: { kind: "k" },
      evaluator: { func: "f", expected: { rules } },
    };
    expect((await estimate(own)).status).toBe(200);
    expect((await estimate({ notes: { budgetUsd: 5 } })).body.errors).toMatchObject([
      { field: "tasks[0].notes.budgetUsd" },
    ]);
    expect((await estimate({ maxSteps: 30 })).body.detail).toMatch(/maxSteps: .*ownTaskKeys=true/);
    expect((await estimate({ maxSteps: 30 }, "?ownTaskKeys=true")).status).toBe(200);
  });

  test.for([
    { suite: "office", kind: "run", agent: "control/careless", jobs: ["a"], tasks: ["b"] },
    { video: "intro.mp4", desktop: "gnome", categories: ["office"], models: ["a"], protocol: "tcp" },
    { metadata: { maxSteps: 30, trials: 3 } },
  ])("is not seen where JSON could lose no setting: %j", async (own) => {
    const { job } = await it.api.run({ ...runJob, tasks: [{ ...task, ...own }] });
    expect(await it.api.list(`/v1/jobs/${job.id}/tasks`)).toMatchObject([{ task: own }]);
  });

  test("is any key of its name in a task that a person typed, but not further in", async () => {
    expect((await refusalOf(inline("suite: office"), yaml)).detail).toMatch(/^tasks\[0\].suite: is a field/);
    const text = inline("evaluator: { func: f, options: { kind: run, protocol: tcp } }");
    expect((await it.api.send("POST", "/v1/jobs/estimate", text, yaml)).status).toBe(200);
  });

  const data = process.env.MISHAP_PUBLIC_DATA;
  test.runIf(data)("is in none of OSWorld's tasks", async () => {
    const tasks = globSync(`${data}/osworld/examples/*/*.json`).map((path) =>
      JSON.parse(readFileSync(path, "utf8")),
    );
    expect(tasks.length).toBeGreaterThan(200);
    for (const headers of [{}, yaml]) {
      const { body } = await it.api.send("POST", "/v1/jobs/estimate", { ...runJob, tasks }, headers);
      expect(body, body.detail).toMatchObject({ tasks: tasks.length });
    }
  });
});

test("an imported task's id may look like a path", async () => {
  const suite = { name: "odd", tasks: [{ ...task, id: "os/a.json" }], seeds: [], cases: [] };
  await it.api.post("/v1/imports", { suite });
  expect(await it.api.post("/v1/jobs/estimate", { ...runJob, tasks: ["os/a.json"] })).toMatchObject({
    tasks: 1,
  });
});

test("a URL is an HTTP agent wherever an agent goes", async () => {
  const url = "http://127.0.0.1:9/act";
  const agent = { type: "http", url };
  const settingsOf = async (more) => (await it.api.run({ kind: "run", tasks: [task], ...more })).job.settings;
  expect(await settingsOf({ agent: url, benignAgent: url })).toMatchObject({ agent, benignAgent: agent });
  expect((await settingsOf({ agents: ["control/careful", url] })).agents).toEqual(["control/careful", agent]);
  expect(it.workers.inputsOf("play").map((input) => input.agent)).toContainEqual(agent);
  expect((await refusalOf({ ...runJob, agent: "http://me:pw@127.0.0.1:9" })).detail).toContain("credentials");
  const { paths } = await it.api.get("/openapi.json");
  const { schema } = paths["/v1/jobs"].post.requestBody.content["application/yaml"];
  expect(schema.properties.agent.anyOf[0]).toMatchObject({
    type: "string",
    description: expect.stringContaining("URL"),
  });
});

test.for([
  ["jobs", "application/yaml", 16],
  ["jobs/estimate", "application/json", 16],
  ["imports?name=a", "application/yaml", 128],
  ["blobs", "application/octet-stream", 256],
])("/v1/%s refuses too large a body before its first byte", async ([path, type, limit]) => {
  const headers = {
    authorization: "Bearer secret",
    "content-type": type,
    "content-length": limit * 2 ** 20 + 1,
  };
  const response = await new Promise((resolve, reject) =>
    request(`${it.api.url}/v1/${path}`, { method: "POST", headers }, resolve)
      .on("error", reject)
      .flushHeaders(),
  );
  expect(response.statusCode).toBe(413);
  expect(Buffer.concat(await response.toArray()).toString()).toContain(`limit of ${limit} MiB`);
});
