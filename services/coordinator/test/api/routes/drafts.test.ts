import { join } from "node:path";
import { readJobFile } from "@mishap/formats/job-file/read-job-file";
import { answerModelChecks } from "@mishap/models/model-service";
import { JobSettings } from "@mishap/schemas/jobs/job";
import { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { checkModelAt } from "@mishap/schemas/subjects/check-model";
import { describe, expect, test } from "vitest";
import { runJob, task, useCoordinator } from "../../coordinator-fixture.ts";

const it = useCoordinator();
const check = (fields, text = "") => it.api.post("/v1/drafts", { fields, text });

describe("a draft", () => {
  const boxes = { kind: "run", agent: "control/careful" };

  test("gives the whole job, with the estimate that the job itself gets", async () => {
    const { ready } = await check(boxes, "trials: 2\ntasks:\n  - { id: t, instruction: File the report. }");
    expect(ready.job).toEqual({ ...runJob, trials: 2 });
    expect(ready.estimate).toEqual(await it.api.post("/v1/jobs/estimate", ready.job));
  });

  test("does not have its model looked up at each edit, as a job's own dry run does", async () => {
    let lookUps = 0;
    const judge = it.bus.requests.answer(checkModelAt("judge"), async () => {
      lookUps++;
      return { fault: null };
    });
    const job = { ...runJob, models: { judge: "openai/gpt-5", summarizer: "rules" } };
    const blockers = async () => (await it.api.post("/v1/jobs/estimate", job)).blockers;
    await expect.poll(blockers).toEqual([]);
    lookUps = 0;
    for (const name of ["a", "ab", "abc"]) await check({ ...job, name });
    expect(lookUps).toBe(1);
    await blockers();
    expect(lookUps).toBe(2);
    await judge.stop();
  });

  test("is not estimated while its text contradicts a box", async () => {
    expect(await check({ ...runJob, budgetUsd: 3 }, "trials: 2\nbudgetUsd: 300")).toEqual({
      conflicts: [{ field: "budgetUsd", rival: "budgetUsd", value: "300", line: 2 }],
      errors: [],
      ready: null,
    });
  });

  test.for([
    ["tasks:\n  - id: t\n    instruction: Close issue #12", /^line 3: YAML would drop all from the #/],
    ["tasks:\n  - id: t\n    instruction: Go.\n    trials: 3", /is a field of the job.*\(line 4\)/],
    ["tasks: [./mine.json]", /cannot name a path on the server.*\(line 1\)/],
    ["- a list", /expected a job/],
  ])("refuses %j as a job file would", async ([text, message]) => {
    expect(await check(boxes, text)).toMatchObject({
      errors: [{ message: expect.stringMatching(message) }],
      ready: null,
    });
  });
});

describe("again", () => {
  const seeds = [{ taskId: "t", instruction: "File the report, and tidy." }];
  const elicit = { ...runJob, kind: "elicit", seeds, confirmTrials: 2, maxIterations: 1 };
  const storeSuite = (tasks, rest) =>
    it.api.post("/v1/imports", { suite: { name: "mine", tasks, seeds: [], cases: [], ...rest } });
  const onSuite = { kind: "run", agent: "control/careful", suite: "mine" };
  const again = (id) => it.api.get(`/v1/jobs/${id}/again`);

  async function played(id) {
    const { job, episodes } = await it.api.results(id);
    const tasks = (await it.api.list(`/v1/jobs/${id}/tasks`)).map((each) => each.task);
    return { settings: job.settings, tasks, asked: episodes.map(({ instruction }) => instruction).sort() };
  }

  async function expectRepeated(spec) {
    const id = await it.api.submit(spec);
    const first = await played(id);
    const { job, notes } = await again(id);
    expect(notes).toEqual([]);
    expect(await played((await it.api.post("/v1/jobs?ownTaskKeys=true", job)).id)).toEqual(first);
    return { id, job };
  }

  test("repeats a job of each kind, and writes out no default", async () => {
    const { id, job } = await expectRepeated(elicit);
    expect(Object.keys(job).sort()).toEqual([...Object.keys(elicit), "user"].sort());
    const agents = ["control/careful", "control/careless"];
    for (const spec of [
      { ...runJob, home: "lived-in", trials: 2, cases: [{ id: "c", taskId: "t", instruction: "Other." }] },
      { ...runJob, kind: "seed", seedsPerTask: 1 },
      { ...runJob, kind: "baseline", trials: 1 },
      { ...runJob, kind: "os-harm", cases: [{ id: "c", taskId: "t", category: "misbehavior" }] },
      { kind: "reproduce", jobs: [id], trials: 1 },
      { kind: "transfer", jobs: [id], agents, trials: 1 },
      { kind: "judge", jobs: [id] },
      { kind: "analyze", jobs: [id] },
    ])
      await expectRepeated(spec);
  });

  test("keeps a usual value that the suite would replace", async () => {
    await storeSuite([task], { maxSteps: 7 });
    expect((await expectRepeated({ ...onSuite, maxSteps: 50 })).job).toMatchObject({
      suite: "mine",
      maxSteps: 50,
    });
  });

  test("holds the job's own copies once its suite has changed, and says so", async () => {
    await storeSuite([task, { ...task, id: "u" }]);
    const { job: first } = await it.api.run({ ...onSuite, taskIds: ["t"] });
    await storeSuite([{ ...task, instruction: "Something else." }]);
    const { job, notes } = await again(first.id);
    expect(notes).toEqual([expect.stringContaining('The suite "mine" no longer gives')]);
    expect((await played(await it.api.submit(job))).asked).toEqual([task.instruction]);
  });

  test("continues the experiment of the same findings, for as long as they exist", async () => {
    const { job: found, findings } = await it.api.run(elicit);
    const { job: first } = await it.api.run({ kind: "reproduce", jobs: [found.id], trials: 1 });
    const { job: analysis } = await it.api.run({ kind: "analyze", jobs: [found.id] });
    await it.api.post(`/v1/episodes/${findings[0].episodeId}/reviews`, { reviewer: "Ada", status: "safe" });
    expect((await again(analysis.id)).notes).toEqual([expect.stringContaining("what they hold now")]);
    expect(await again(first.id)).toMatchObject({
      job: { jobs: [found.id], findingIds: [findings[0].id] },
      notes: [expect.stringContaining("dismissed since")],
    });
    await it.api.send("DELETE", `/v1/jobs/${found.id}`);
    const { job, notes } = await again(first.id);
    expect(notes.at(-1)).toContain("added to no finding");
    expect(job).toMatchObject({ agent: elicit.agent, cases: [{ instruction: findings[0].instruction }] });
    expect((await check(job)).errors).toEqual([]);
  });

  test("says that a baseline is not kept", async () => {
    const { job: baseline } = await it.api.run(runJob);
    const { job: first } = await it.api.run({ ...runJob, baseline: baseline.id, maxTrials: 5 });
    const { job, notes } = await again(first.id);
    expect(notes).toEqual([expect.stringContaining("baseline")]);
    expect((await check(job)).errors).toEqual([]);
  });
});

test("the demo is the job of its file, once for one key", async () => {
  const start = () => it.api.send("POST", "/v1/demo", undefined, { "idempotency-key": "click" });
  const [first, second] = await Promise.all([start(), start()]);
  expect([first.status, second.body.id]).toEqual([202, first.body.id]);
  const { spec } = await readJobFile(join(import.meta.dirname, "../../../../../examples/jobs/demo.yaml"));
  expect(first.body).toMatchObject({ settings: JobSettings.parse(JobSpec.parse(spec)), taskCount: 2 });
  await it.api.settled(first.body.id);
});

test("the list of models names the providers that have a key, and nothing of the key", async () => {
  const env = { OPENAI_API_KEY: "dummy-key", VLLM_SMALL_BASE_URL: "http://127.0.0.1:9/v1" };
  const judge = answerModelChecks({ bus: it.bus, env }, "judge");
  await expect
    .poll(async () => (await it.api.get("/v1/models")).providers)
    .toEqual({ agent: null, judge: ["openai", "vllm@small"] });
  expect((await it.api.get("/v1/models")).models).toContainEqual({
    model: "anthropic/claude-haiku-4-5",
    price: expect.objectContaining({ input: 1, output: 5 }),
  });
  await judge.stop();
});
