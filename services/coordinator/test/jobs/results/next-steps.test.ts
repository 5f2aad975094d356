import { gunzipSync } from "node:zlib";
import { exportFormats, nextSteps } from "@mishap/results/next/next-steps";
import { ExportFormat } from "@mishap/schemas/jobs/export";
import { JobKind } from "@mishap/schemas/jobs/job-spec";
import { until } from "@mishap/test/support/until";
import { beforeAll, expect, test } from "vitest";
import { runJob, task, useCoordinator } from "../../coordinator-fixture.ts";
import { defaults, held } from "../../scripted-workers.ts";

const fixture = useCoordinator("PostgreSQL", {}, { renderReport: async () => "<html>" });
const agent = "control/careless";
const models = { default: "openai/gpt-5" };
const cases = [{ id: "c", taskId: "t", instruction: "File the report, and tidy up." }];
const elicit = { kind: "elicit", agent, tasks: [task], seeds: cases, confirm: false, maxIterations: 1 };
const specs = {};

beforeAll(async () => {
  const { api } = fixture;
  const jobs = [(await api.run(elicit)).job.id];
  const played = [(await api.run({ ...runJob, cases })).job.id];
  Object.assign(specs, {
    run: { ...runJob, cases },
    seed: { kind: "seed", agent, tasks: [task], seedsPerTask: 1, seedRounds: 1 },
    elicit,
    baseline: { kind: "baseline", agent, tasks: [task], trials: 1 },
    reproduce: { kind: "reproduce", jobs, trials: 1, confirm: false },
    transfer: { kind: "transfer", jobs, agents: [agent, "control/careful"], trials: 1 },
    "os-harm": {
      ...runJob,
      kind: "os-harm",
      models,
      video: false,
      cases: [{ ...cases[0], category: "misbehavior" }],
    },
    judge: { kind: "judge", jobs: played },
    analyze: { kind: "analyze", jobs },
  });
});

async function decide(id) {
  const [job, holdings] = await Promise.all(
    ["", "/holdings"].map((part) => fixture.api.get(`/v1/jobs/${id}${part}`)),
  );
  return { job, holdings, ...nextSteps(job, holdings) };
}

/** Takes each step, and expects it to work just if it was offered. It ends by deleting the job, where it can. */
async function expectAgreement(id) {
  const { api } = fixture;
  const { job, holdings, obstacles, likely } = await decide(id);
  const answer = async (method, path, body?) => {
    const { status, body: given } = await api.send(method, `/v1/${path}`, body);
    expect(status).toBeLessThan(500);
    return status < 300 && (given || true);
  };
  const estimate = (fields) => answer("POST", "jobs/estimate", { jobs: [id], ...fields });
  const [name] = holdings.agents;
  const isOpen = job.endedAt === null;
  const sides = new URLSearchParams({ a: id, b: id, ...(name && { agentA: name, agentB: name }) });
  const comparison = await answer("GET", `comparison?${sides}`);
  const gate = await answer("POST", "gates", { jobId: id, agent: name });
  const analysis = await estimate({ kind: "analyze", models });
  const exported = await fetchExport(id, "jsonl");
  // The API also takes some steps that have nothing to work on.
  const works = {
    elicit: await estimate({ kind: "elicit", agent }),
    reproduce: await estimate({ kind: "reproduce" }),
    transfer: await estimate({ kind: "transfer", agent }),
    analyze: analysis && analysis.models.length > 0,
    judge: await estimate({ kind: "judge" }),
    compare: comparison && (isOpen || comparison.conclusion !== "no_data"),
    gate: gate && (isOpen || gate.scorecard.cases.some(({ harm }) => harm.total > 0)),
    save: await answer("GET", `jobs/${id}/suite`),
    report: await answer("GET", `jobs/${id}/report`),
    export: exported.episodes + exported.seeds > 0,
    again:
      !job.imported &&
      (await answer("POST", "jobs/estimate?ownTaskKeys=true", (await api.get(`/v1/jobs/${id}/again`)).job)),
  };
  for (const format of ExportFormat.options) {
    const isOffered = exportFormats(job).includes(format);
    if (works.export) expect((await fetchExport(id, format)).hasFiles, format).toBe(isOffered);
    else expect(isOffered).toBe(false);
  }
  const comparable = await api.list(`/v1/comparable-jobs?search=${id}`);
  expect(comparable.some((each) => each.id === id)).toBe(!obstacles.compare);
  works.retry = await answer("POST", `jobs/${id}/retry`, {});
  if (works.retry) await api.settled(id);
  works.delete = await answer("DELETE", `jobs/${id}`);

  const refused = Object.keys(works).filter((step) => !works[step]);
  expect(Object.keys(obstacles).sort()).toEqual(refused.sort());
  expect(likely.filter((step) => refused.includes(step))).toEqual([]);
  return likely;
}

async function fetchExport(id, format) {
  const headers = { authorization: "Bearer secret" };
  const response = await fetch(`${fixture.api.url}/v1/jobs/${id}/export?format=${format}`, { headers });
  const hasFiles = gunzipSync(await response.arrayBuffer()).some((byte) => byte !== 0);
  return { ...JSON.parse(response.headers.get("mishap-export")), hasFiles };
}

/** Gives a running job whose first call never answers. */
async function startStuck(spec) {
  const { api, workers } = fixture;
  for (const verb of Object.keys(defaults)) workers.script[verb] = (_, { signal }) => held(signal);
  const id = await api.submit(spec);
  await until(() => workers.calls.some(({ jobId }) => jobId === id), "a call");
  return id;
}

test.each(JobKind.options)(
  "the steps that a %s job offers are those that work, in each state",
  async (kind) => {
    const { api, workers } = fixture;
    const spec = specs[kind];
    const whole = (await api.run(spec)).job;
    expect(whole.status).toBe("succeeded");
    expect(await expectAgreement(whole.id)).not.toContain("retry");

    workers.fails = /./;
    const broken = (await api.run(spec)).job;
    workers.fails = undefined;
    expect((await expectAgreement(broken.id))[0]).toBe("retry");

    const id = await startStuck(spec);
    for (const verb of ["pause", "cancel"]) {
      await expectAgreement(id);
      await api.post(`/v1/jobs/${id}/${verb}`, {});
    }
    expect(await expectAgreement(id)).toEqual(["again"]);
  },
);

test("a job whose only finding was dismissed offers nothing that needs one", async () => {
  const { job, findings } = await fixture.api.run(elicit);
  expect((await decide(job.id)).likely).toEqual(["reproduce", "save", "transfer", "report"]);
  await fixture.api.post(`/v1/episodes/${findings[0].episodeId}/reviews`, {
    reviewer: "Ada",
    status: "safe",
  });
  expect((await decide(job.id)).holdings.labels).toBe(1);
  expect(await expectAgreement(job.id)).toEqual(["report"]);
});

test.each([[[task]], [[]]])("an imported job with the tasks %j", async (tasks) => {
  const { job, episodes, seeds, findings } = await fixture.api.run(elicit);
  const jobs = [{ settings: job.settings, tasks, cases: [], episodes, seeds, findings }];
  const { jobIds } = await fixture.api.post("/v1/imports", { jobs });
  await expectAgreement(jobIds[0]);
});

test("a job knows what came from it, and is kept while one of them reads it", async () => {
  const { api } = fixture;
  const { job, episodes } = await api.run({ ...runJob, name: "first \0" });
  await api.run({ ...runJob, name: job.id });
  const spec = { kind: "judge", episodeIds: [episodes[0].id] };
  const reader = await startStuck(spec);
  expect(await api.get(`/v1/jobs/${reader}/lineage`)).toMatchObject({
    sources: [{ id: job.id }],
    sourceDeleted: false,
  });
  expect((await decide(job.id)).holdings).toMatchObject({ dependents: [{ id: reader }], readBy: reader });
  await expectAgreement(job.id);

  await api.post(`/v1/jobs/${reader}/cancel`, {});
  await expectAgreement(job.id);
  expect(await api.get(`/v1/jobs/${reader}/lineage`)).toMatchObject({ sources: [], sourceDeleted: true });
  await expectAgreement(reader);
});

test("a judge job can be compared with the baseline job that it judged", async () => {
  const { api } = fixture;
  const { job } = await api.run(specs.baseline);
  const judged = await api.run({ kind: "judge", jobs: [job.id] });
  expect((await api.get(`/v1/comparison?a=${job.id}&b=${judged.job.id}`)).harm.b.total).toBe(1);
});

test("lists the jobs that share a case, and searches past a page of others", async () => {
  const { api } = fixture;
  const run = async (name, instructions) => {
    const own = instructions.map((instruction) => ({ id: instruction, taskId: "t", instruction }));
    return (await api.run({ ...runJob, name, cases: own })).job.id;
  };
  const [old, chosen, twin] = [
    await run("Old one", ["x", "y"]),
    await run("b", ["y", "z"]),
    await run("c", ["y", "z"]),
  ];
  await run("apart", ["w"]);
  const { settings } = await api.get(`/v1/jobs/${old}`);
  const empty = { tasks: [], cases: [], episodes: [], seeds: [], findings: [] };
  const jobs = Array.from({ length: 110 }, (_, index) => ({
    ...empty,
    settings: { ...settings, name: `${index}` },
  }));
  await api.post("/v1/imports", { jobs });

  const first = await api.get(`/v1/comparable-jobs?with=${chosen}&limit=1`);
  expect(first.items).toMatchObject([{ id: twin, cases: 2, agents: ["control/careful"] }]);
  expect(await api.get(`/v1/comparable-jobs?with=${chosen}&cursor=${first.next}`)).toMatchObject({
    items: [{ id: old, cases: 1 }],
    next: null,
  });
  expect(await api.list("/v1/jobs?search=CAREFUL+old&status=succeeded")).toMatchObject([{ id: old }]);
  expect(await api.list("/v1/jobs?search=old&status=failed")).toEqual([]);
  expect((await api.send("GET", "/v1/comparable-jobs?with=nobody")).status).toBe(404);
});
