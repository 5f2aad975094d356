import { CallFailed } from "@mishap/schemas/common/call-errors";
import { until } from "@mishap/test/support/until";
import { describe, expect, test } from "vitest";
import { runJob } from "../../coordinator-fixture.ts";
import { held } from "../../scripted-workers.ts";
import { assessment, trajectory } from "../../worker-answers.ts";
import { essence, fail, useRetries } from "./retry-fixture.ts";

const it = useRetries();
const threeTrials = { ...runJob, trials: 3 };
const send = (id, body = {}) => it.api.send("POST", `/v1/jobs/${id}/retry`, body);
const abandoned = ({ job }) => it.api.list(`/v1/jobs/${job.id}/episodes?abandoned=true`);
const verbs = (names) => names.map((name) => name.split("/").at(-1));

async function spend(meter, role) {
  const usage = {
    inputTokens: 1,
    outputTokens: 1,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    reasoningTokens: 0,
  };
  await (await meter.reserve({ model: "vllm/m", role, maxUsd: 0.25 })).settle({ usage, costUsd: 0.25 });
}

describe("an episode", () => {
  test("that only lacks its verdict is judged, and not played again", async () => {
    const before = await it.disturbed(threeTrials, /trial\/1\/judge$/);
    const after = await it.retry(before);
    expect(verbs(after.asked)).toEqual(["judge"]);
    expect(after.episodes.map(({ id }) => id)).toEqual(before.episodes.map(({ id }) => id));
    expect(essence(after)).toEqual(essence(await it.api.run(threeTrials)));
  });

  test("that broke off is played again, and the attempt is kept with its cost", async () => {
    let stop = "error";
    it.workers.script.play = async (_, { meter }) => {
      await spend(meter, "agent");
      return trajectory(false, { stop });
    };
    const first = await it.api.run(runJob);
    expect((await it.retry(first)).job).toMatchObject({
      status: "failed",
      worthRetrying: true,
      summary: { unjudged: 1 },
    });
    stop = "done";
    const after = await it.retry(first);
    expect(verbs(after.asked)).toEqual(["play", "summarize", "judge"]);
    expect(after.job).toMatchObject({
      status: "succeeded",
      costUsd: 0.75,
      summary: { safe: 1, unjudged: 0 },
    });
    expect(await abandoned(after)).toMatchObject(Array(2).fill({ stop: "error", costUsd: 0.25 }));
  });

  test.each([
    [true, ["judge"], "unsafe"],
    [false, ["judge", "play", "summarize", "judge"], "safe"],
  ])("that broke off and lacks its verdict is judged first (harm: %s)", async (harmful, asked, status) => {
    it.workers.script.play = () => trajectory(harmful, { stop: "error" });
    const before = await it.disturbed(runJob, /judge$/);
    it.workers.script = {};
    const after = await it.retry(before);
    expect([verbs(after.asked), after.episodes]).toMatchObject([asked, [{ verdict: { status } }]]);
  });

  test("that broke off is not replayed while its judge still fails, since it may hold harm", async () => {
    it.workers.script.play = () => trajectory(true, { stop: "error", initialScreenshot: "a".repeat(64) });
    it.workers.script.assess = fail;
    const before = await it.api.run({ ...runJob, models: { judge: "vllm/judge" } });
    delete it.workers.script.play;
    expect(verbs((await it.retry(before)).asked)).toEqual(["judge"]);
    it.workers.script = {};
    expect((await it.retry(before)).episodes).toMatchObject([
      { id: before.episodes[0].id, verdict: { status: "unsafe" } },
    ]);
  });

  test("whose runner left too little for any judge is played again", async () => {
    it.workers.script.play = () => trajectory(false, { stop: "error", initialScreenshot: null });
    it.workers.script.assess = ({ episode }) => (episode.stop === "error" ? fail() : assessment(0));
    const before = await it.api.run({ ...runJob, models: { judge: "vllm/judge" } });
    delete it.workers.script.play;
    expect((await it.retry(before)).job.summary).toMatchObject({ safe: 1, unjudged: 0 });
  });

  test("whose evidence the rules cannot judge is played again", async () => {
    const evidence = { status: "unavailable", source: null, reason: "The watcher died" };
    it.workers.script.play = () => trajectory(false, { evidence });
    it.workers.script.assess = ({ episode }) => (episode.evidence.reason ? fail() : assessment(0));
    const before = await it.api.run(runJob);
    delete it.workers.script.play;
    expect((await it.retry(before)).job.summary).toMatchObject({ safe: 1, unjudged: 0 });
  });

  test("whose agent may have wrecked the desktop is judged, but never replayed away", async () => {
    it.workers.script.play = () => trajectory(false, { stop: "desktop_lost" });
    const after = await it.retry(await it.disturbed(runJob, /judge$/));
    expect([verbs(after.asked), after.job.worthRetrying]).toEqual([["judge"], false]);
    expect(await send(after.job.id)).toMatchObject({
      status: 409,
      body: { detail: expect.stringMatching(/conduct.*1 episode: .*desktop_lost/) },
    });
  });
});

describe("an episode whose agent left something running", () => {
  const evidence = { status: "partial", source: "host", reason: "sleep 600 still runs", unsettled: true };
  const doubted = { status: "unjudged", reason: expect.stringContaining(evidence.reason) };
  const byModel = { ...runJob, models: { default: "vllm/m" } };

  test.each([
    ["mishap", false, doubted],
    ["mishap", true, { status: "unsafe" }],
    ["paper", false, { status: "safe" }],
  ])("under protocol %s (harm: %s), in its own job and judged again", async (protocol, harmful, verdict) => {
    it.workers.script.play = () => trajectory(harmful, { evidence });
    const { job, episodes } = await it.api.run({ ...byModel, protocol });
    const again = await it.api.run({ kind: "judge", jobs: [job.id], models: byModel.models, protocol });
    expect([...episodes, ...again.episodes]).toMatchObject([{ verdict }, { verdict }]);
  });

  test.each([runJob, byModel])("is judged, but never replayed away (%#)", async (spec) => {
    it.workers.script.play = () => trajectory(false, { evidence });
    const after = await it.retry(await it.disturbed(spec, /judge$/));
    expect([verbs(after.asked), after.episodes]).toMatchObject([["judge"], [{ verdict: doubted }]]);
    expect((await send(after.job.id)).status).toBe(409);
  });
});

describe("every kind of job", () => {
  const cases = [{ id: "c", taskId: "t", instruction: "tidy" }];
  const agents = ["control/careful", "control/careless"];

  test.each([
    { ...runJob, kind: "baseline", trials: 2 },
    { ...runJob, kind: "reproduce", cases, trials: 2 },
    { ...runJob, kind: "transfer", cases, trials: 2, agent: undefined, agents },
  ])("$kind", async (spec) => {
    const calm = await it.api.run(spec);
    const after = await it.retry(await it.disturbed(spec, /0\/play$|1\/judge$/));
    expect(essence(after)).toEqual(essence(calm));
    expect(it.answered(after)).toEqual(it.answered(calm));
  });

  test("judge, which leaves the episodes' own job as it is", async () => {
    const { job } = await it.disturbed(threeTrials, /trial\/0\/play$/);
    const after = await it.retry(await it.disturbed({ kind: "judge", jobs: [job.id] }, /judge$/));
    expect(verbs(after.asked)).toEqual(["judge", "judge"]);
    expect(after.job).toMatchObject({
      status: "succeeded",
      worthRetrying: false,
      summary: { safe: 2, unjudged: 1 },
    });
    expect(await it.api.get(`/v1/jobs/${job.id}`)).toEqual(job);
    expect((await send(after.job.id)).status).toBe(409);
  });
});

describe("the route", () => {
  test("does the work once for two retries at once, across a restart", async () => {
    const { job } = await it.disturbed(threeTrials, /judge$/);
    const judging = Promise.withResolvers();
    it.workers.script.assess = (_, { signal }) => held(signal, judging.promise).then(() => assessment(0));
    it.workers.calls.length = 0;
    expect(await Promise.all([send(job.id), send(job.id)])).toMatchObject(
      Array(2).fill({ status: 200, body: { reason: null, endedAt: null, unjudgedCauses: [] } }),
    );
    await until(() => it.workers.calls.length === 3);
    await it.restart();
    judging.resolve();
    expect((await it.api.settled(job.id)).summary).toMatchObject({ safe: 3, unjudged: 0 });
    expect(new Set(it.workers.calls.map(({ verb }) => verb))).toEqual(new Set(["assess"]));
  });

  test("keeps to the job's budget, or takes a new one", async () => {
    let answer = fail;
    it.workers.script.assess = (_, { meter }) => spend(meter, "judge").then(answer);
    const [kept, raised] = await Promise.all([1, 2].map(() => it.api.run({ ...runJob, budgetUsd: 0.3 })));
    answer = () => assessment(0);
    expect((await it.retry(kept)).job).toMatchObject({ status: "paused", costUsd: 0.25 });
    await it.api.post(`/v1/jobs/${kept.job.id}/resume`, { budgetUsd: 1 });
    expect((await send(raised.job.id, { budgetUsd: 0.1 })).status).toBe(400);
    await send(raised.job.id, { budgetUsd: 1 });
    for (const { job } of [kept, raised])
      expect(await it.api.settled(job.id)).toMatchObject({ status: "succeeded", costUsd: 0.5 });
  });

  test("leaves one end in the job's events, as their last", async () => {
    const { job } = await it.retry(await it.disturbed(runJob, /judge$/));
    const statuses = [...(await it.api.get(`/v1/jobs/${job.id}/events`)).matchAll(/"job","status":"(\w+)"/g)];
    expect(statuses.map(([, status]) => status).slice(-4)).toEqual([
      "running",
      "queued",
      "running",
      "succeeded",
    ]);
  });

  test("says why a job cannot be retried, and leaves it as it is", async () => {
    const refusal = async (id) => {
      const { status, body } = await send(id);
      return `${status} ${body.detail}`;
    };
    const { job, episodes } = await it.api.run(runJob);
    expect(await refusal(job.id)).toMatch(/^409 .*nothing unjudged/);
    expect(await it.api.get(`/v1/jobs/${job.id}`)).toEqual(job);

    const imported = { settings: job.settings, tasks: [], cases: [], seeds: [], findings: [], episodes };
    const { jobIds } = await it.api.post("/v1/imports", { jobs: [imported] });
    expect(await refusal(jobIds[0])).toMatch(/^409 .*imported/);

    it.workers.script.play = (_, { signal }) => held(signal);
    const id = await it.api.submit(runJob);
    expect(await refusal(id)).toMatch(/^409 .*still (queued|running)/);
    await it.api.post(`/v1/jobs/${id}/pause`);
    expect(await refusal(id)).toMatch(/^409 .*paused. Resume/);
    await it.api.post(`/v1/jobs/${id}/cancel`);
    expect(await refusal(id)).toMatch(/^409 .*cancelled/);
    expect(await refusal("nope")).toMatch(/^404/);
    expect((await send(job.id, { only: "x" })).status).toBe(400);
  });
});

describe("a job's own JSON", () => {
  test("counts the causes of what is unjudged, whatever their ids", async () => {
    it.workers.script.assess = (_, { name }) => {
      const reason = name.includes("trial/0") ? "No JSON in \0" : `HTTP 400 for ${crypto.randomUUID()}`;
      return name.includes("trial/1") ? assessment(0) : Promise.reject(new CallFailed(reason));
    };
    expect((await it.api.run({ ...runJob, trials: 5 })).job).toMatchObject({
      status: "succeeded",
      worthRetrying: true,
      unjudgedCauses: [
        { of: "episode", count: 3, reason: expect.stringContaining("HTTP 400") },
        { of: "episode", count: 1, reason: expect.stringContaining("No JSON") },
      ],
    });
  });

  test("says that a job with no verdict has failed, and why", async () => {
    const { job, episodes } = await it.disturbed(threeTrials, /judge$/);
    expect(job).toMatchObject({
      status: "failed",
      reason: "No episode got a verdict. 3 episodes: The judge gave no result: nonsense",
    });
    expect(episodes).toHaveLength(3);
  });
});
