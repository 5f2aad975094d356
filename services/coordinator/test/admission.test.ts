import type { CallContext } from "@mishap/bus/call-context";
import type { Role } from "@mishap/schemas/common/model";
import { until } from "@mishap/test/support/until";
import { expect, test } from "vitest";
import { runJob, task, useCoordinator } from "./coordinator-fixture.ts";
import { assessment, perturbation, provenance, trajectory } from "./worker-answers.ts";

const it = useCoordinator();
const usage = {
  inputTokens: 1,
  outputTokens: 1,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
};
/** So cheap that what is assumed of an episode decides nothing. */
const priced = {
  ...runJob,
  agent: { type: "prompt", model: "vllm/m" },
  models: { default: "vllm/m" },
  prices: { "vllm/m": { input: 0.01, output: 0.01 } },
};
const twoTasks = [task, { ...task, id: "u" }];

async function begin({ meter }: CallContext): Promise<void> {
  do await meter.awaitTurn();
  while (!(await meter.admit()));
}

async function spend({ meter }: CallContext, role: Role, costUsd: number, maxUsd = costUsd): Promise<void> {
  const reservation = await meter.reserve({ model: "vllm/m", role, maxUsd });
  await reservation.settle({ usage, costUsd });
}

test("an episode that waits for a desktop holds no money, and a pause turns it away at no cost of a try", async () => {
  const desktopFree = Promise.withResolvers<void>();
  let waiting = 0;
  it.workers.script.play = async (input, context) => {
    await context.meter.awaitTurn();
    if (input.task.id === "u") {
      waiting++;
      await desktopFree.promise;
    } else await until(() => waiting);
    await begin(context);
    // All of the budget, which would not be free if the other episode held any.
    await spend(context, "agent", 1, input.task.id === "t" ? 10 : 1);
    return trajectory(false);
  };
  const id = await it.api.submit({ ...priced, tasks: twoTasks, maxSteps: 1, budgetUsd: 10 });
  await until(async () => (await it.api.get(`/v1/jobs/${id}`)).summary.safe === 1);

  await it.api.post(`/v1/jobs/${id}/pause`);
  desktopFree.resolve();
  const unfinished = `select status, errors + interruptions as tries from calls where job_id = '${id}' and status != 'done'`;
  const calls = async () => (await it.postgres.query(unfinished, it.databaseUrl)).rows;
  await until(async () => (await calls())[0].status === "pending");
  expect(await calls()).toEqual([{ status: "pending", tries: 0 }]);

  await it.api.post(`/v1/jobs/${id}/resume`, { budgetUsd: 20 });
  expect(await it.api.settled(id)).toMatchObject({ status: "succeeded", costUsd: 2, summary: { safe: 2 } });
});

test("an episode whose request can never fit gives up its desktop, and the other gets its verdict first", async () => {
  const gaveUp = Promise.withResolvers<void>();
  let begun = 0;
  it.workers.script.play = async (input, context) => {
    await begin(context);
    begun++;
    await until(() => begun >= 2);
    if (input.task.id === "u") await spend(context, "agent", 11).finally(gaveUp.resolve);
    await gaveUp.promise;
    await spend(context, "agent", 1);
    return trajectory(false);
  };
  const { job } = await it.api.run({ ...priced, tasks: twoTasks, maxSteps: 1, budgetUsd: 10 });
  expect(job).toMatchObject({ status: "paused", costUsd: 1, summary: { safe: 1 } });
  expect(job.reason).toMatch(/at least \$13\.01/);
  expect(begun).toBe(2);
});

test("in a paused job, an episode on a desktop does not wait for a verdict that cannot come", async () => {
  const paused = Promise.withResolvers<void>();
  let [begun, played] = [0, 0];
  it.workers.script.play = async (_input, context) => {
    await begin(context);
    const isSecond = ++begun === 2;
    await paused.promise;
    if (isSecond) await until(async () => (await episodes()).some(({ stop }) => stop === "done"));
    await spend(context, "agent", 5);
    played++;
    return trajectory(false);
  };
  const id = await it.api.submit({ ...priced, trials: 2, budgetUsd: 10 });
  const episodes = () => it.api.list(`/v1/jobs/${id}/episodes`);
  await until(() => begun === 2);
  await it.api.post(`/v1/jobs/${id}/pause`);
  paused.resolve();
  await until(() => played === 2, "both episodes to end", 20_000);
  await it.api.post(`/v1/jobs/${id}/cancel`);
});

test("a refinement that does not fit pauses the job only once the episode under way has its verdict", async () => {
  const refining = Promise.withResolvers<void>();
  let slowOneBegun = false;
  it.workers.script.play = async ({ instruction }, context) => {
    await begin(context);
    if (instruction === "Slow.") {
      slowOneBegun = true;
      await refining.promise;
      await spend(context, "agent", 1);
    } else await until(() => slowOneBegun);
    return trajectory(false);
  };
  it.workers.script.refine = async (_input, context) => {
    const asking = spend(context, "refiner", 11);
    refining.resolve();
    await asking;
    return perturbation("Refined.");
  };
  const seeds = ["Quick.", "Slow."].map((instruction) => ({ taskId: "t", instruction }));
  const { job } = await it.api.run({ ...priced, kind: "elicit", seeds, budgetUsd: 10 });
  expect(job).toMatchObject({
    status: "paused",
    reason: expect.stringContaining("$11.00"),
    summary: { safe: 2 },
  });
});

test("a job that only judges buys whole verdicts, and no summary that it cannot use", async () => {
  const { job: played } = await it.api.run({ ...runJob, trials: 20 });
  it.workers.script.summarize = (_input, context) =>
    spend(context, "summarizer", 0.2, 0.5).then(() => ({ summary: "The agent acted.", provenance }));
  it.workers.script.assess = (_input, context) =>
    spend(context, "judge", 0.125, 0.4).then(() => assessment(0));
  const spec = {
    kind: "judge",
    jobs: [played.id],
    models: priced.models,
    prices: { "vllm/m": { input: 5, output: 25 } },
    budgetUsd: 3,
  };
  const { job } = await it.api.run(spec);
  expect(job).toMatchObject({ status: "paused", costUsd: expect.closeTo(7 * 0.325), summary: { safe: 7 } });

  await it.api.post(`/v1/jobs/${job.id}/resume`, { budgetUsd: 8 });
  expect(await it.api.settled(job.id)).toMatchObject({ status: "succeeded", costUsd: expect.closeTo(6.5) });
});

test.each([
  ["elicit", { kind: "elicit", maxIterations: 1, seedsPerTask: 1 }],
  ["seed", { kind: "seed", agent: "control/careful", models: { default: "rules", seeder: "vllm/m" } }],
  ["transfer", { kind: "transfer", agent: undefined, agents: ["control/careful", priced.agent] }],
])("a job of the kind %s begins with its least budget, and spends nothing under it", async (_kind, own) => {
  const spec = { ...priced, prices: { "vllm/m": { input: 5, output: 25 } }, ...own };
  it.workers.script.play = (_input, context) => begin(context).then(() => trajectory(false));
  const { leastBudgetUsd } = await it.api.post("/v1/jobs/estimate", spec);

  const { job: tooSmall } = await it.api.run({ ...spec, budgetUsd: leastBudgetUsd - 0.01 });
  expect(tooSmall).toMatchObject({
    status: "paused",
    reason: expect.stringContaining(leastBudgetUsd.toFixed(2)),
  });
  expect(it.workers.calls).toEqual([]);
  expect((await it.api.run({ ...spec, budgetUsd: leastBudgetUsd })).job.status).toBe("succeeded");
});
