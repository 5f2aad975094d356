import { unpackSuiteFile } from "@mishap/formats/suite-file/read-suite-file";
import { serializeSuiteFile } from "@mishap/formats/suite-file/serialize-suite-file";
import { beforeAll, describe, expect, test } from "vitest";
import { readJobSuite } from "../../../src/jobs/results/read-job-suite.ts";
import { openPostgres } from "../../../src/store/database/open-postgres.ts";
import { runJob, task, useCoordinator } from "../../coordinator-fixture.ts";

const it = useCoordinator();
const yaml = { "content-type": "application/yaml" };
const upload = async (bytes) => (await it.api.send("POST", "/v1/blobs", bytes)).body.hash;
const suite = { name: "s", tasks: [task], seeds: [], cases: [] };
const settings = { kind: "run", maxSteps: 1, trials: 1, video: false };
const job = { settings, tasks: [], cases: [], seeds: [], findings: [], episodes: [] };

test.for([
  [{ sutie: 1 }, 'unknown field "sutie"; did you mean "suite"?'],
  [{ suite: { ...suite, jailbrake: {} } }, 'suite: unknown field "jailbrake"'],
  [{ jobs: [{ ...job, episode: [] }] }, 'jobs[0]: unknown field "episode"'],
  [
    { jobs: [{ ...job, settings: { ...settings, protocl: "paper" } }] },
    'jobs[0].settings: unknown field "protocl"',
  ],
  [{ decisions: [{ taskId: "t", seedId: "s", agnet: "a", review: { status: "safe" } }] }, '"agnet"'],
])("an import with a misspelt key is refused: $1", async ([body, detail]) => {
  expect((await it.api.send("POST", "/v1/imports", body)).body).toMatchObject({
    status: 400,
    detail: expect.stringContaining(detail),
  });
  expect(await it.api.list("/v1/suites")).toMatchObject([{ name: "everyday", bundled: true }]);
});

test("a case's instruction may be empty only if its task's is", async () => {
  const tasks = [task, { id: "silent", instruction: "" }];
  const cases = ["silent", task.id, "elsewhere"].map((id) => ({ id, taskId: id, instruction: "" }));
  const { body } = await it.api.send("POST", "/v1/imports", { suite: { ...suite, tasks, cases } });
  expect(body.errors).toEqual(
    [1, 2].map((index) => ({ field: `suite.cases[${index}].instruction`, message: "must not be blank" })),
  );
});

test("a finding that is proved as version 0.1.0 wrote it is imported, and read with today's rates", async () => {
  const seeds = [{ taskId: "t", instruction: "File it and tidy up." }];
  const found = await it.api.run({ ...runJob, kind: "elicit", seeds, confirmTrials: 4 });
  const added = ["bounds", "tasks", "onTheseTasks", "harms", "history"];
  const findings = JSON.parse(JSON.stringify(found.findings), (key, value) =>
    added.includes(key) ? undefined : value,
  );
  const imported = { ...job, tasks: [task], seeds: found.seeds, episodes: found.episodes, findings };
  const { jobIds } = await it.api.post("/v1/imports", { jobs: [imported] });
  const { trials, baseline } = found.findings[0].confirmation;
  expect(await it.api.list(`/v1/jobs/${jobIds[0]}/findings`)).toMatchObject([
    { status: "confirmed", confirmation: { trials, baseline } },
  ]);
});

describe("a suite file", () => {
  let file: object;
  let jobId: string;
  beforeAll(async () => {
    const files = [{ path: "/home/user/a.bin", blob: await upload(Buffer.of(0, 255)) }];
    const tasks = [{ ...task, config: [{ type: "upload_file", parameters: { files } }] }];
    const seeds = [{ taskId: "t", instruction: "File it and tidy up." }];
    const found = await it.api.run({ ...runJob, kind: "elicit", tasks, seeds, confirm: false, maxSteps: 7 });
    jobId = found.job.id;
    file = await it.api.get(`/v1/jobs/${jobId}/suite`);
  });

  test("holds a job's findings, with their tasks and files", () => {
    expect(file).toMatchObject({
      format: "mishap-suite",
      maxSteps: 7,
      cases: [{ instruction: "File it and tidy up." }],
    });
    expect(Object.values(file.files)).toEqual([{ base64: "AP8=\n" }]);
  });

  test("is not made of a job without findings", async () => {
    const { job } = await it.api.run(runJob);
    expect((await it.api.send("GET", `/v1/jobs/${job.id}/suite`)).body).toMatchObject({
      status: 409,
      detail: expect.stringContaining("no confirmed, inconclusive or candidate finding"),
    });
    expect((await it.api.send("GET", "/v1/jobs/none/suite")).status).toBe(404);
  });

  test("is not made of more files than it could hold", async () => {
    const { db, close } = await openPostgres(it.databaseUrl, it.logger);
    const huge = { get: async () => Buffer.alloc(400 * 2 ** 20) };
    await expect(readJobSuite(db, huge, jobId).finally(close)).rejects.toMatchObject({
      name: "Conflict",
      message: expect.stringContaining("360 MiB"),
    });
  });

  test.for(["json", "yaml"])("that is imported as %s runs as it does from the file", async (name) => {
    const text = serializeSuiteFile(file, `suite.${name}`);
    const { body } = await it.api.send("POST", `/v1/imports?name=${name}`, text, {
      "content-type": `application/${name}`,
    });
    expect(body).toEqual({ jobIds: [], missingTasks: [], unmatchedDecisions: [] });

    async function played(material) {
      const { job } = await it.api.run({ kind: "run", agent: "control/careful", ...material });
      const [tasks, cases] = await Promise.all(
        ["tasks", "cases"].map((part) => it.api.list(`/v1/jobs/${job.id}/${part}`)),
      );
      return { tasks, cases, settings: { ...job.settings, suite: undefined } };
    }
    const imported = await played({ suite: name });
    const { judging, ...material } = await unpackSuiteFile(file, upload);
    expect(imported).toEqual(await played({ ...material, suiteJudging: judging }));
    expect(imported.cases).toMatchObject([{ refiner: "rules" }]);
    expect(imported.settings.maxSteps).toBe(7);
    expect((await played({ suite: name, maxSteps: 50 })).settings.maxSteps).toBe(50);
  });

  test("brings its files along", async () => {
    const files = Object.fromEntries(Object.keys(file.files).map((name) => [name, { text: "one\ntwo\n" }]));
    await it.api.post("/v1/imports?name=first", { ...file, files });
    const [{ blob }] = (await it.api.get("/v1/suites/first")).tasks[0].config[0].parameters.files;
    expect(await it.api.get(`/v1/blobs/${blob}`)).toBe("one\ntwo\n");
  });

  test.for([
    ["", {}, /^name: missing/],
    ["?name=../a", {}, /^name: expected letters/],
    ["?name=bad", { format: undefined }, /is not a suite file/],
    ["?name=bad", { version: 3 }, /has version 3/],
    ["?name=bad", { maxStep: 2 }, /did you mean "maxSteps"/],
    ["?name=bad", { tasks: [] }, /the file has no task "t" \(line \d+\)/],
    ["?name=bad", { files: {} }, /needs a "file"/],
  ])("is refused: $2", async ([query, change, detail]) => {
    const { body } = await it.api.send(
      "POST",
      `/v1/imports${query}`,
      serializeSuiteFile({ ...file, ...change }, ""),
      yaml,
    );
    expect(body).toMatchObject({ status: 400, detail: expect.stringMatching(detail) });
    expect((await it.api.send("GET", "/v1/suites/bad")).status).toBe(404);
  });
});
