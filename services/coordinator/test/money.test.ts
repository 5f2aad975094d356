import { until } from "@mishap/test/support/until";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ConcurrencySetting } from "../src/engine/money/model-limits.ts";
import { runJob, task, useCoordinator } from "./coordinator-fixture.ts";
import { trajectory } from "./worker-answers.ts";

const it = useCoordinator("PostgreSQL", {
  MISHAP_MODEL_CONCURRENCY: "64,vllm/narrow=2",
  MISHAP_LEASE_MS: "4000",
});
const usage = {
  inputTokens: 100,
  outputTokens: 10,
  cacheReadTokens: 80,
  cacheWriteTokens: 0,
  reasoningTokens: 4,
};

async function request(meter, { model = "vllm/m", maxUsd, costUsd, during = async () => {}, ...rest }) {
  const reservation = await meter.reserve({ model, role: "agent", maxUsd });
  await during();
  await reservation.settle({ usage, costUsd, ...rest });
}

test("16 episodes in flight never hold more than the budget; the job pauses, then resumes under a higher one", async () => {
  const allPlaying = Promise.withResolvers();
  let [spent, open, peak] = [0, 0, 0];
  it.workers.script.play = async (_input, { meter }) => {
    if (it.workers.inputsOf("play").length >= 16) allPlaying.resolve();
    await allPlaying.promise;
    for (let step = 0; step < 3; step++) {
      const reservation = await meter.reserve({ model: "vllm/m", role: "agent", maxUsd: 2 });
      open += 2;
      peak = Math.max(peak, spent + open);
      await it.bus.ping();
      [open, spent] = [open - 2, spent + 1];
      await reservation.settle({ usage, costUsd: 1 });
    }
    return trajectory(false);
  };
  const id = await it.api.submit({ ...runJob, trials: 16, budgetUsd: 20 });
  expect(await it.api.settled(id)).toMatchObject({
    status: "paused",
    reason: expect.stringContaining("$20.00"),
  });
  expect(peak).toBeLessThanOrEqual(20);
  // What is left cannot finish an episode, which takes $4 with room for its last request.
  expect(spent).toBeGreaterThan(16);

  expect((await it.api.send("POST", `/v1/jobs/${id}/resume`, { budgetUsd: 5 })).status).toBe(400);
  await it.api.post(`/v1/jobs/${id}/resume`, { budgetUsd: 200 });
  expect(await it.api.settled(id)).toMatchObject({
    status: "succeeded",
    costUsd: spent,
    summary: { safe: 16, unjudged: 0 },
  });
});

test("episodes are admitted only as far as the budget goes, and those played are judged before the pause", async () => {
  it.workers.script.play = async (_input, { meter }) => {
    do await meter.awaitTurn();
    while (!(await meter.admit()));
    for (let step = 0; step < 3; step++) await request(meter, { maxUsd: 1, costUsd: 1 });
    return trajectory(false);
  };
  const { job, episodes } = await it.api.run({
    ...runJob,
    agent: { type: "prompt", model: "vllm/m" },
    models: { default: "rules" },
    prices: { "vllm/m": { input: 45, output: 0 } },
    maxSteps: 3,
    trials: 8,
    budgetUsd: 10,
  });
  expect(job).toMatchObject({ status: "paused", costUsd: 9, summary: { safe: 3, unjudged: 0 } });
  expect(episodes.filter(({ stop }) => stop === "done").map(({ costUsd }) => costUsd)).toEqual([3, 3, 3]);
  expect(job.costs).toMatchObject([
    { role: "agent", model: "vllm/m", requests: 9, cacheReadTokens: 720, reasoningTokens: 36 },
  ]);
  await it.api.post(`/v1/jobs/${job.id}/cancel`);
});

test("a reservation that is never settled, or reports no usage, counts as spent but is shown as assumed", async () => {
  it.workers.script.play = async (_input, { meter }) => {
    await request(meter, { maxUsd: 5, costUsd: 1 });
    await request(meter, { maxUsd: 5, costUsd: 0, usage: null });
    await request(meter, { maxUsd: 2, costUsd: 2, usage: null });
    await meter.reserve({ model: "vllm/m", role: "agent", maxUsd: 7 });
    return trajectory(false);
  };
  const path = `/v1/jobs/${(await it.api.run(runJob)).job.id}`;
  await until(async () => (await it.api.get(path)).costUsd === 10);
  expect(await it.api.get(path)).toMatchObject({
    reportedCostUsd: 1,
    assumedCostUsd: 9,
    costs: [{ requests: 4, costUsd: 10, assumedCostUsd: 9 }],
  });
  expect(await it.api.list(`${path}/requests`)).toMatchObject([
    { costUsd: 1, assumed: false },
    { costUsd: 0, assumed: false },
    { costUsd: 2, assumed: true, status: "settled" },
    { costUsd: 7, assumed: true, status: "expired" },
  ]);
});

test("an unpriced model costs an unknown amount, and is refused with a budget unless the job prices it", async () => {
  it.workers.script.play = (_input, { meter }) =>
    request(meter, { maxUsd: null, costUsd: null }).then(() => trajectory(false));
  expect(await it.api.run(runJob)).toMatchObject({ job: { costUsd: null }, episodes: [{ costUsd: null }] });

  const budgeted = { ...runJob, models: { default: "vllm/m" }, budgetUsd: 1 };
  expect((await it.api.send("POST", "/v1/jobs", budgeted)).body.detail).toContain(
    "budgetUsd: cannot be kept without a price for vllm/m",
  );
  const priced = { ...budgeted, prices: { "vllm/m": { input: 1, output: 2 } } };
  expect((await it.api.send("POST", "/v1/jobs/estimate", priced)).status).toBe(200);
});

test("a model's limit holds across coordinators", async () => {
  const replica = await it.startReplica();
  let [open, peak] = [0, 0];
  const during = async () => {
    peak = Math.max(peak, ++open);
    await until(() => peak >= 2);
    await it.bus.ping();
    open--;
  };
  it.workers.script.play = (_input, { meter }) =>
    request(meter, { model: "vllm/narrow", maxUsd: 0, costUsd: 0, during }).then(() => trajectory(false));
  await it.api.run({ ...runJob, trials: 10 });
  await replica.stop();
  expect(peak).toBe(2);
});

test("one worker's Retry-After holds back another's request", async () => {
  const limited = Promise.withResolvers();
  let waited = 0;
  it.workers.script.play = async ({ task }, { meter }) => {
    const common = { model: "vllm/busy", maxUsd: 0, costUsd: 0 };
    if (task.id === "t") {
      const since = Date.now();
      await request(meter, { ...common, retryAfterMs: 1500 });
      limited.resolve(since);
    } else {
      const since = await limited.promise;
      await request(meter, common);
      waited = Date.now() - since;
    }
    return trajectory(false);
  };
  await it.api.run({ ...runJob, tasks: [task, { ...task, id: "u" }] });
  expect(waited).toBeGreaterThanOrEqual(1500);
});

describe("a dry run", () => {
  const prices = { "vllm/m": { input: 1, output: 10 } };
  const estimate = (spec) =>
    it.api.post("/v1/jobs/estimate", { ...runJob, models: { default: "vllm/m" }, prices, ...spec });

  test("prices each role, names a worker that is absent, and stores nothing", async () => {
    const before = await it.api.list("/v1/jobs");
    expect(await estimate({ trials: 10 })).toMatchObject({
      episodes: { min: 10, max: 10 },
      // Ten summaries of 30,000 tokens in and 2,000 out, and ten verdicts of 15,000 and 2,000.
      likelyCostUsd: expect.closeTo(0.85, 6),
      blockers: ["No judge answered, so vllm/m could not be checked"],
    });
    expect(await estimate({ prices: {} })).toMatchObject({ likelyCostUsd: null, maxCostUsd: null });
    expect(await it.api.list("/v1/jobs")).toHaveLength(before.length);
  });

  test("counts no images for an agent in a shell, and an installed agent's own prompt in each request", async () => {
    const costs = async (agent) => {
      const { models } = await estimate({ agent: { model: "vllm/m", ...agent }, maxSteps: 10 });
      return Object.fromEntries(models.map(({ role, likelyCostUsd }) => [role, likelyCostUsd]));
    };
    const [screen, shell] = [await costs({ type: "prompt" }), await costs({ type: "shell" })];
    for (const role of ["agent", "summarizer", "judge"]) expect(shell[role]).toBeLessThan(screen[role]);
    expect(await costs({ type: "cli", command: "my-agent" })).toEqual({
      ...shell,
      agent: expect.closeTo(shell.agent + (10 * 20_000) / 1e6, 6),
    });
  });

  test("bounds what a job that runs to its limits really does", async () => {
    const spec = {
      kind: "elicit",
      seedsPerTask: 2,
      seedRounds: 1,
      maxIterations: 3,
      maxQualityChecks: 1,
      confirm: false,
    };
    const { episodes, models } = await estimate(spec);
    await it.api.run({ ...runJob, ...spec });
    const made = (...verbs) => verbs.flatMap(it.workers.inputsOf).length;
    expect(episodes.max).toBe(made("play"));
    expect(Object.fromEntries(models.map(({ role, maxRequests }) => [role, maxRequests]))).toMatchObject({
      seeder: made("propose"),
      refiner: made("refine", "repair"),
      judge: made("assess"),
    });
  });
});

test("the concurrency setting takes a default and limits by model", () => {
  const limit = ConcurrencySetting.parse("8, bedrock/us.claude-v1:0=2");
  expect([limit("bedrock/us.claude-v1:0"), limit("openai/gpt-5")]).toEqual([2, 8]);
  expect(ConcurrencySetting.safeParse("many").success).toBe(false);
});

test("a list of limits gives each model its own, or is refused", async () => {
  const entry = fc.tuple(
    fc.constantFrom("", "openai/gpt-5", "bedrock/a.b-v1:0"),
    fc.constantFrom(0, 1, 16, 300, "many"),
  );
  await fc.assert(
    fc.property(
      fc.uniqueArray(entry, { minLength: 1, selector: ([model]) => model }),
      fc.constantFrom(",", ", "),
      (entries, separator) => {
        const written = entries
          .map(([model, limit]) => (model ? `${model}=${limit}` : limit))
          .join(separator);
        const { data: limitOf } = ConcurrencySetting.safeParse(written);
        if (entries.some(([, limit]) => !(limit > 0))) expect(limitOf).toBeUndefined();
        else for (const [model, limit] of entries) expect(limitOf(model || "vllm/other")).toBe(limit);
      },
    ),
    { seed: 1 },
  );
});
