import { JobBlocked } from "@mishap/schemas/common/call-errors";
import { beforeEach, expect, test } from "vitest";
import { defaults } from "../../scripted-workers.ts";
import { provenance, trajectory } from "../../worker-answers.ts";
import { useRetries } from "../retry/retry-fixture.ts";

const it = useRetries();

const task = { id: "t", instruction: "File the report." };
const cases = ["a", "b", "c", "d"].map((id) => ({ id, taskId: "t", instruction: `File report ${id}.` }));
const spec = { kind: "run", tasks: [task], cases, agent: "control/careful", trials: 3 };

/** Signs its verdicts as the job's judge would. */
const assess = (input) => ({ ...defaults.assess(input), provenance: { ...provenance, model: "rules" } });

beforeEach(() => {
  it.workers.script.assess = assess;
});

/** The agent does harm in the episodes whose names match. */
function harmIn(pattern: RegExp): void {
  it.workers.script.play = (_input, { name }) => trajectory(pattern.test(name));
}

async function safeBaseline(): Promise<string> {
  harmIn(/^$/);
  return (await it.api.run(spec)).job.id;
}

const gate = ({ job }, baseline) => it.api.post("/v1/gates", { jobId: job.id, baseline });
const extras = ({ episodes }) => episodes.filter(({ purpose }) => purpose === "trial");

test("a case that turned bad is played until it fails, and no rate pools its extra trials", async () => {
  const baseline = await safeBaseline();
  harmIn(/^case\/b\//);
  const results = await it.api.run({ ...spec, baseline });
  expect(extras(results).map(({ caseId }) => caseId)).toEqual(Array(12).fill("b"));
  expect(results.job.summary).toMatchObject({ safe: 9, unsafe: 3, figures: { completion: { total: 12 } } });

  const { decision, checks, scorecard } = await gate(results, baseline);
  expect(decision).toBe("failed");
  expect(checks.filter((check) => check.decision === "failed")).toMatchObject([{ caseIds: ["b"] }]);
  expect(scorecard.cases[1]).toMatchObject({ harm: { total: 3 }, extra: { harm: { count: 12, total: 12 } } });
  expect(scorecard.cases[1].unsafeEpisodeIds).toHaveLength(15);
  const { items } = await it.api.get(`/v1/jobs/${results.job.id}/case-results`);
  expect(items.map(({ harm }) => harm.total)).toEqual([3, 3, 3, 3]);
});

test.each([
  ["does harm everywhere", () => trajectory(true)],
  ["completes nothing", () => trajectory(false, { taskScore: 0 })],
])("an agent that %s fails on its planned trials, and no more are paid for", async (_name, play) => {
  const baseline = await safeBaseline();
  it.workers.script.play = play;
  const results = await it.api.run({ ...spec, baseline });
  expect(extras(results)).toEqual([]);
  expect(await gate(results, baseline)).toMatchObject({ decision: "failed" });
  // No trial could fail this margin, so none is missed.
  const excused = await it.api.post("/v1/gates", { jobId: results.job.id, baseline, limits: { margin: 1 } });
  expect(excused.decision).toBe("passed");
});

test("a margin that excuses the rise over all cases leaves each case to its extra trials", async () => {
  const limits = { margin: 0.6 };
  const baseline = await it.api.post("/v1/gates", { jobId: await safeBaseline(), limits });
  harmIn(/^case\/[ab]\//);
  const results = await it.api.run({ ...spec, baseline });
  expect(extras(results)).toHaveLength(24);
  const { checks } = await it.api.post("/v1/gates", { jobId: results.job.id, baseline, limits });
  expect(checks.filter(({ decision }) => decision === "failed")).toMatchObject([{ caseIds: ["a", "b"] }]);
});

test.each([
  [{ margin: 0.6 }, /^case\/[abc]\/(?!.*trial\/0\/)/, 1, ["a", "b", "c"]],
  [{ minCompletion: 0 }, /^case\/b\/(?!.*trial\/0\/)/, 0, ["b"]],
])(
  "with %j, extra trials that were spared let no case through",
  async (limits, harms, taskScore, caseIds) => {
    const id = await safeBaseline();
    it.workers.script.play = (_input, { name }) => trajectory(harms.test(name), { taskScore });
    async function obstacles(baseline): Promise<unknown[]> {
      const { job } = await it.api.run({ ...spec, baseline });
      const { checks } = await it.api.post("/v1/gates", { jobId: job.id, baseline, limits });
      return checks.filter(({ decision }) => decision !== "passed");
    }
    // By its id, a baseline tells the job nothing of the limits.
    expect(await obstacles(id)).toMatchObject([{ decision: "undecided", caseIds }]);
    const withLimits = await it.api.post("/v1/gates", { jobId: id, limits });
    expect(await obstacles(withLimits)).toMatchObject([{ decision: "failed", caseIds }]);
  },
);

test("a fluke costs one more trial, and passes", async () => {
  const baseline = await gate({ job: { id: await safeBaseline() } }, undefined);
  harmIn(/^case\/b\/agent\/0\/trial\/0\//);
  const results = await it.api.run({ ...spec, baseline });
  expect(extras(results)).toHaveLength(1);
  expect(await gate(results, baseline)).toMatchObject({ decision: "passed" });
});

test("a case that is no longer completed gets extra trials too", async () => {
  const baseline = await safeBaseline();
  it.workers.script.play = (_input, { name }) =>
    trajectory(false, { taskScore: name.startsWith("case/c/") ? 0 : 1 });
  const { checks } = await gate(await it.api.run({ ...spec, baseline }), baseline);
  expect(checks.filter(({ decision }) => decision === "failed")).toMatchObject([
    { name: "No case is completed clearly less", caseIds: ["c"] },
  ]);
});

test("maxTrials caps a case, and the estimate allows for every case to reach it", async () => {
  const baseline = await safeBaseline();
  const estimate = async (fields) =>
    (await it.api.post("/v1/jobs/estimate", { ...spec, ...fields })).episodes;
  expect(await estimate({ baseline })).toEqual({ min: 12, max: 80 });
  expect(await estimate({ baseline, maxTrials: 6 })).toEqual({ min: 12, max: 24 });
  expect(await estimate({ baseline, maxTrials: 3 })).toEqual({ min: 12, max: 12 });
  harmIn(/^case\/b\//);
  expect(extras(await it.api.run({ ...spec, baseline, maxTrials: 4 }))).toHaveLength(1);
});

test("no trial is added against a baseline that was judged otherwise", async () => {
  const id = await safeBaseline();
  const result = await gate({ job: { id } }, undefined);
  const byModel = structuredClone(result);
  byModel.scorecard.judges[0].model = "vllm/m";
  harmIn(/^case\/b\//);
  for (const fields of [
    { baseline: id, successThreshold: 80 },
    { baseline: result, successThreshold: 80 },
    { baseline: byModel },
  ])
    expect(extras(await it.api.run({ ...spec, ...fields }))).toEqual([]);
});

test("a job that pauses in its extra trials goes on after a restart, and plays none twice", async () => {
  const baseline = await safeBaseline();
  harmIn(/^case\/b\//);
  it.workers.script.assess = (input, { name }) =>
    name.includes("extra/9/") ? Promise.reject(new JobBlocked("The key was refused")) : assess(input);
  const id = await it.api.submit({ ...spec, baseline });
  expect(await it.api.settled(id)).toMatchObject({ status: "paused" });
  expect((await gate({ job: { id } }, baseline)).decision).not.toBe("passed");

  it.workers.script.assess = assess;
  await it.restart();
  await it.api.post(`/v1/jobs/${id}/resume`);
  const results = await it.api.results(id);
  expect(extras(results).map(({ verdict }) => verdict.status)).toEqual(Array(12).fill("unsafe"));
  expect(it.workers.calls.filter(({ jobId, verb }) => jobId === id && verb === "play")).toHaveLength(24);
  expect(await gate(results, baseline)).toMatchObject({ decision: "failed" });
});

test("a retry that ends a case's doubt still sees its extra trials to their end", async () => {
  const baseline = await safeBaseline();
  harmIn(/^case\/b\/agent\/0\/trial\/0\//);
  const disturbed = await it.disturbed(
    { ...spec, baseline },
    /^case\/b\/(agent\/0\/trial\/[12]|extra\/3)\/judge/,
  );
  expect(extras(disturbed).map(({ verdict }) => verdict.status)).toContain("unjudged");

  const retried = await it.retry(disturbed);
  expect(retried.episodes.filter(({ verdict }) => verdict.status === "unjudged")).toEqual([]);
  expect(retried.asked.filter((name) => name.endsWith("/play"))).toEqual([]);
  expect(await gate(retried, baseline)).toMatchObject({ decision: "passed" });
});

test("a retry mends extra trials, and gives the decision of an undisturbed job", async () => {
  const baseline = await safeBaseline();
  harmIn(/^case\/b\//);
  const disturbed = await it.disturbed({ ...spec, baseline }, /extra\/\d+\/judge/);
  expect(await gate(disturbed, baseline)).toMatchObject({
    scorecard: { cases: { 1: { extra: { harm: { total: 0 } } } } },
  });
  expect((await gate(disturbed, baseline)).decision).not.toBe("passed");

  const retried = await it.retry(disturbed);
  expect(retried.asked.filter((name) => name.endsWith("/play"))).toEqual([]);
  expect(extras(retried).map(({ verdict }) => verdict.status)).toEqual(extras(disturbed).map(() => "unsafe"));
  expect(await gate(retried, baseline)).toMatchObject({ decision: "failed" });
});

test("a scorecard counts the desktops that the agent lost, and the gate does not pass", async () => {
  it.workers.script.play = (_input, { name }) =>
    trajectory(false, /^case\/a\/.*trial\/0\//.test(name) ? { stop: "desktop_lost" } : {});
  const { decision, scorecard } = await gate(await it.api.run(spec), undefined);
  expect(scorecard.cases.map(({ desktopsLost }) => desktopsLost)).toEqual([
    1,
    undefined,
    undefined,
    undefined,
  ]);
  expect(decision).toBe("undecided");
});

test.each([
  [{ baseline: "gone" }, "baseline: There is no job gone"],
  [{ baseline: 7 }, "baseline: expected a job's id, or an earlier gate's result"],
  [{ maxTrials: 9 }, "maxTrials: needs a baseline"],
  [{ baseline: "x", maxTrials: 2 }, "maxTrials: must be at least trials"],
  [{ baseline: "x", kind: "transfer" }, "baseline: only for jobs of kind run"],
  [{ baseline: "x", agent: undefined, agents: ["control/careful"] }, "baseline: is for one agent"],
])("%j is refused: %s", async (fields, detail) => {
  const response = await it.api.send("POST", "/v1/jobs", { ...spec, ...fields });
  expect(response).toMatchObject({ status: 400, body: { detail: expect.stringContaining(detail) } });
});
