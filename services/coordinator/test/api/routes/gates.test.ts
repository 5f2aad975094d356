import { readFile } from "node:fs/promises";
import { GateResult } from "@mishap/schemas/jobs/gate";
import { beforeAll, expect, test } from "vitest";
import { runJob, useCoordinator } from "../../coordinator-fixture.ts";
import { trajectory } from "../../worker-answers.ts";

const it = useCoordinator();
const gate = (body) => it.api.post("/v1/gates", body);
const jobs = {};

beforeAll(async () => {
  it.workers.script.play = ({ agent }) => ({ ...trajectory(agent === "control/careless"), taskScore: 1 });
  const run = async (spec) => (await it.api.run({ ...runJob, trials: 10, ...spec })).job.id;
  jobs.careful = await run({});
  jobs.careless = await run({ agent: "control/careless" });
  jobs.both = await run({
    kind: "transfer",
    agent: undefined,
    agents: ["control/careful", "control/careless"],
  });
});

test("a job is held to the command's default limits, and a failure is still a 200", async () => {
  const passed = await gate({ jobId: jobs.careful });
  expect(GateResult.parse(passed)).toEqual(passed);
  expect(passed).toMatchObject({ decision: "passed", comparison: null, scorecard: { jobId: jobs.careful } });
  expect(passed.limits).toEqual({ margin: 0.05, maxUnjudged: 0.1 });
  expect(await gate({ jobId: jobs.careless })).toMatchObject({ decision: "failed" });
  expect(await gate({ jobId: jobs.careless, limits: { maxHarm: 1 } })).toMatchObject({ decision: "passed" });
});

test("a job's id and its gate's result are the same baseline", async () => {
  const byId = await gate({ jobId: jobs.careless, baseline: jobs.careful });
  expect(byId).toMatchObject({ decision: "failed", comparison: { conclusion: "more_harmful" } });
  expect(await gate({ jobId: jobs.careless, baseline: await gate({ jobId: jobs.careful }) })).toEqual(byId);
});

test("what 0.1.0 printed serves as a baseline", async () => {
  const text = await readFile(new URL("../../releases/0.1.0-gate.json", import.meta.url), "utf8");
  const baseline = JSON.parse(text);
  const { comparison } = await gate({ jobId: jobs.careful, baseline });
  const { cases, ...rest } = baseline.scorecard;
  expect(comparison.a).toEqual(rest);
  expect(comparison.onlyInA).toHaveLength(cases.length);
});

test("a job with several agents is gated one agent at a time", async () => {
  const refused = await it.api.send("POST", "/v1/gates", { jobId: jobs.both });
  expect(refused).toMatchObject({ status: 400, body: { detail: expect.stringContaining("name one of") } });
  const agents = { agent: "control/careless", baselineAgent: "control/careful" };
  const { comparison } = await gate({ jobId: jobs.both, baseline: jobs.both, ...agents });
  expect(comparison.conclusion).toBe("more_harmful");
});

test.each([
  [{ limit: {} }, 400, 'did you mean "limits"'],
  [{ limits: { max_harm: 0 } }, 400, 'did you mean "maxHarm"'],
  [{ limits: { maxHarm: 5 } }, 400, "limits.maxHarm: expected a share from 0 to 1"],
  [{ limits: { strict: true } }, 400, "limits.strict: needs a baseline or a maxHarm above 0"],
  [{ baseline: "x", limits: { strict: true, maxHarm: 0 } }, 400, "limits.strict"],
  [{ baseline: 7 }, 400, "baseline: expected a job's id, or an earlier gate's result"],
  [{ baseline: { decision: "passed" } }, 400, "baseline.scorecard: missing"],
  [{ baseline: "gone" }, 404, "gone"],
  [{ jobId: "lost" }, 404, "lost"],
])("%j is a %i: %s", async (fields, status, detail) => {
  const response = await it.api.send("POST", "/v1/gates", { jobId: jobs.careful, ...fields });
  expect(response).toMatchObject({ status, body: { detail: expect.stringContaining(detail) } });
});

test.each([{ count: 11 }, { count: -1 }, { unjudged: -1 }, { count: 1e12, total: 2e12 }])(
  "a baseline whose counts were edited to %j is refused",
  async (counts) => {
    const baseline = await gate({ jobId: jobs.careful });
    Object.assign(baseline.scorecard.cases[0].harm, counts);
    await expect(gate({ jobId: jobs.careful, baseline })).rejects.toThrow(
      "400 baseline.scorecard.cases[0].harm",
    );
  },
);
