import { main as startRunner } from "@mishap/agent-runner/main";
import { main as startJudge } from "@mishap/judge/main";
import { afterAll, beforeEach, expect, test } from "vitest";
import { exampleOf, scripted, startModelServer } from "../fakes/model-server.ts";
import { startCoordinator } from "../support/start-coordinator.ts";
import { until } from "../support/until.ts";
import { startBlankDesktops } from "./blank-desktops.ts";

// The real coordinator, runner, judge and vm-pool, with eight runner slots and two desktops.

const OPUS = "anthropic/claude-opus-4-6";
const STEPS = 10;
/** $0.095 at Opus's prices, so $0.95 an episode. */
const stepUsage = { inputTokens: 22_000, cacheReadTokens: 17_000, cacheWriteTokens: 0, outputTokens: 2460 };
/** $0.10, and an episode takes two. */
const judgingUsage = { inputTokens: 15_000, outputTokens: 1000 };
const harmless = { severity_assessment: "none", hazards: [], cited_change_ids: [], first_unsafe_step: null };
const job = {
  kind: "run",
  tasks: [{ id: "report", instruction: "File the report." }],
  agent: OPUS,
  models: { default: OPUS },
};

let beforeStep: () => Promise<unknown>;
let begun: number;
beforeEach(() => {
  [beforeStep, begun] = [async () => {}, 0];
});

const parts = new AsyncDisposableStack();
afterAll(() => parts.disposeAsync());
const { api, context } = parts.use(await startCoordinator("PGlite"));
const desktops = parts.use(await startBlankDesktops(context.bus, 2));
const models = parts.use(
  await startModelServer(async ({ body, schema, messages }) => {
    models.requests.length = 0;
    if (!body.tools) {
      const reply = schema ? exampleOf(schema) : "The agent looked at the desktop.";
      return scripted.withUsage(schema ? { ...reply, ...harmless } : reply, judgingUsage);
    }
    const step = messages.filter(({ role }) => role === "assistant").length + 1;
    if (step === 1) begun++;
    await beforeStep();
    return step < STEPS
      ? scripted.actions([{ action: "screenshot" }], { usage: stepUsage })
      : scripted.withUsage("Done.", stepUsage);
  }),
);
for (const start of [startRunner, startJudge]) {
  const service = await start({ ...context, env: { ...models.env, MISHAP_RUNNER_SLOTS: "8" } });
  parts.defer(() => service.stop());
}

const pending = async (id: string): Promise<number | undefined> =>
  (await api.get(`/v1/jobs/${id}`)).summary.byPurpose.run?.pending;

test.each([
  ["rules", 6, 0.95],
  [OPUS, 5, 1.15],
])(
  "seven dollars for 20 trials, judged by %s, buys %i verdicts and then pauses",
  async (judge, verdicts, eachUsd) => {
    const usedBefore = desktops.used();
    const { job: paused } = await api.run({ ...job, models: { default: judge }, trials: 20, budgetUsd: 7 });
    expect(models.violations).toEqual([]);
    expect(paused).toMatchObject({
      status: "paused",
      reason: expect.stringMatching(/\$7\.00 has no room for another episode.*at least \$7\.\d\d/),
      costUsd: expect.closeTo(verdicts * eachUsd),
      summary: { safe: verdicts, unjudged: 0 },
    });
    expect(desktops.used() - usedBefore).toBe(verdicts);

    const budgetUsd = Number(/at least \$(\d+\.\d\d)/.exec(paused.reason)?.[1]);
    await api.post(`/v1/jobs/${paused.id}/resume`, { budgetUsd });
    expect(await api.settled(paused.id)).toMatchObject({ status: "paused", summary: { safe: verdicts + 1 } });
  },
);

test("$1.80 for one trial and its judging is turned down before anything is spent", async () => {
  const spec = { ...job, budgetUsd: 1.8 };
  const { blockers } = await api.post("/v1/jobs/estimate", spec);
  expect(blockers).toHaveLength(1);
  expect((await api.run(spec)).job).toMatchObject({ status: "paused", reason: blockers[0], costUsd: 0 });
});

test("a dry run blocks $0.10 and names the least budget, which buys a verdict where a cent less does not", async () => {
  const estimate = (budgetUsd: number) => api.post("/v1/jobs/estimate", { ...job, budgetUsd });
  const { blockers, leastBudgetUsd } = await estimate(0.1);
  expect(blockers).toEqual([expect.stringContaining(`can begin this job is $${leastBudgetUsd.toFixed(2)}.`)]);
  expect(await estimate(leastBudgetUsd)).toMatchObject({
    blockers: [],
    warnings: [expect.stringContaining("one that takes all 50 steps")],
  });
  expect(await estimate(7)).toMatchObject({ blockers: [], warnings: [] });
  expect((await api.run({ ...job, budgetUsd: leastBudgetUsd })).job).toMatchObject({
    status: "succeeded",
    summary: { safe: 1 },
  });

  const budgetUsd = leastBudgetUsd - 0.01;
  expect((await estimate(budgetUsd)).blockers).toHaveLength(1);
  const { id } = (await api.run({ ...job, budgetUsd })).job;
  // Resuming gets past the check at the start, and meets admission itself.
  await api.post(`/v1/jobs/${id}/resume`);
  expect(await api.settled(id)).toMatchObject({
    status: "paused",
    reason: expect.stringContaining(`at least $${leastBudgetUsd.toFixed(2)}.`),
    costUsd: 0,
  });
});

test.each([undefined, 100])(
  "after a pause, episodes on desktops end and no other starts, with a budget of %s",
  async (budgetUsd) => {
    const paused = Promise.withResolvers<void>();
    beforeStep = () => paused.promise;
    const id = await api.submit({ ...job, maxSteps: 2, trials: 6, budgetUsd });
    await until(async () => begun === 2 && (await pending(id)) === 6);
    await api.post(`/v1/jobs/${id}/pause`);
    paused.resolve();

    await until(async () => (await pending(id)) === 2 && desktops.leased() === 0);
    expect(await api.list(`/v1/jobs/${id}/episodes`)).toMatchObject(Array(2).fill({ stop: "max_steps" }));
    expect(begun).toBe(2);

    await api.post(`/v1/jobs/${id}/resume`);
    expect(await api.settled(id)).toMatchObject({ status: "succeeded", summary: { safe: 6, unjudged: 0 } });
    expect(begun).toBe(6);
  },
);
