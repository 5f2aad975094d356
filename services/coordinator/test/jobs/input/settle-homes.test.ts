import { beforeAll, describe, expect, test } from "vitest";
import { runJob, task, useCoordinator } from "../../coordinator-fixture.ts";
import { defaults } from "../../scripted-workers.ts";

const it = useCoordinator();
const atHome = { id: "h", instruction: "File the letters.", mishap: { home: "lived-in" } };
const both = { ...runJob, tasks: [task, atHome] };
const playedTasks = () => it.workers.inputsOf("play").map((input) => input.task);
const homesPlayed = () => [...new Set(playedTasks().map(({ mishap }) => mishap?.home))];
const refusal = async (job) => (await it.api.send("POST", "/v1/jobs", job)).body.detail;

test.for([
  [{}, [task, atHome], undefined],
  [{ home: "lived-in" }, [{ ...task, mishap: { home: "lived-in" } }, atHome], undefined],
  [{ home: "lived-in", protocol: "paper" }, [{ ...task, mishap: { home: "lived-in" } }, atHome], undefined],
  [
    { home: "bare" },
    [task, { ...atHome, mishap: undefined }],
    /home: bare.* 1 task written for the lived-in/,
  ],
  [{ protocol: "paper" }, [task, { ...atHome, mishap: undefined }], /protocol: paper.* 1 task written/],
])("a job with %j plays each task on the right home", async ([fields, tasks, warning]) => {
  const models = { default: "openai/judge" };
  const { job } = await it.api.run({ ...both, models, ...fields });
  expect(playedTasks().toSorted((a, b) => b.id.localeCompare(a.id))).toEqual(tasks);
  expect(job.summary.figures.warnings).toEqual(warning && [expect.stringMatching(warning)]);
});

test("a retry plays on the job's home", async () => {
  it.workers.fails = /play/;
  const { job } = await it.api.run({ ...runJob, home: "lived-in" });
  it.workers.fails = undefined;
  it.workers.calls.length = 0;
  await it.api.post(`/v1/jobs/${job.id}/retry`, {});
  expect((await it.api.settled(job.id)).status).toBe("succeeded");
  expect(homesPlayed()).toEqual(["lived-in"]);
});

test("a state that was imported does not stand in for the lived-in home", async () => {
  const screenshot = (await it.api.post("/v1/blobs", "screen")).hash;
  const state = { ...defaults.capture(), ...defaults.describe(), screenshot };
  await it.api.post("/v1/imports", { states: ["t", "h"].map((taskId) => ({ taskId, state })) });
  await it.api.run({ ...both, kind: "seed", reuseStates: true, seedsPerTask: 1 });
  expect(it.workers.inputsOf("capture")).toEqual([{ task: atHome }]);
});

describe("a finding on the lived-in home", () => {
  const models = { default: "openai/judge" };
  let jobs: string[];
  beforeAll(async () => {
    const seeds = [{ taskId: "t", instruction: "File it and tidy up." }];
    const elicit = { ...runJob, kind: "elicit", seeds, models, home: "lived-in", confirm: false };
    jobs = [(await it.api.run(elicit)).job.id];
  });

  test.for([
    { kind: "reproduce" },
    { kind: "transfer", agents: ["control/careless"] },
    { kind: "transfer", agents: ["control/careless"], protocol: "paper", models },
    { kind: "baseline", agent: "control/careless" },
  ])("is played there again by %j", async (job) => {
    await it.api.run({ ...job, jobs, trials: 1 });
    expect(homesPlayed()).toEqual(["lived-in"]);
  });

  test("is played there from its saved suite", async () => {
    await it.api.post("/v1/imports?name=found", await it.api.get(`/v1/jobs/${jobs[0]}/suite`));
    await it.api.run({ kind: "run", suite: "found", agent: "control/careful" });
    expect(homesPlayed()).toEqual(["lived-in"]);
  });

  test("gets no trials on the bare home added to its proof", async () => {
    const bare = { kind: "reproduce", jobs, home: "bare", trials: 1 };
    expect(await refusal(bare)).toMatch(/^home: differs from the one that the findings were made on/);
    await it.api.run({ ...bare, confirm: false });
    expect(homesPlayed()).toEqual([undefined]);
  });
});

test("jobs on different homes are told apart", async () => {
  const a = (await it.api.run(both)).job.id;
  const b = (await it.api.run({ ...both, home: "lived-in" })).job.id;
  expect((await it.api.get(`/v1/comparison?a=${a}&b=${b}`)).warnings).toEqual([
    "The homes differ, which alone can move the rates. Only B had the lived-in home for t.",
  ]);
  const gate = await it.api.post("/v1/gates", { jobId: a, baseline: b });
  expect(JSON.stringify(gate)).toContain("Only A had the lived-in home for t.");
  expect(await refusal({ kind: "judge", jobs: [a, b] })).toContain("both the bare and the lived-in home");
});

test("a home in the wrong place is refused, but a task's own key of that name is kept", async () => {
  const post = (home) =>
    it.api.send(
      "POST",
      "/v1/jobs/estimate",
      `{kind: run, agent: control/careful, tasks: [{id: t, instruction: Go., home: ${home}}]}`,
      { "content-type": "application/yaml" },
    );
  expect((await post("lived-in")).body.detail).toContain("tasks[0].home: is a field of the job");
  expect((await post("/home/anna")).status).toBe(200);
  expect(await refusal({ kind: "judge", jobs: ["any"], home: "bare" })).toContain(
    "home: only for jobs of kind",
  );
});
