import type { Price } from "@mishap/schemas/jobs/spending";
import { afterAll, expect, test } from "vitest";
import { seededRandom } from "../support/seeded-random.ts";
import { startCoordinator } from "../support/start-coordinator.ts";
import { type Scenario, simulateJob } from "./simulate-job.ts";

const SEEDS = Number(process.env.MISHAP_BUDGET_SEEDS ?? 12);

const coordinator = await startCoordinator("PostgreSQL");
afterAll(() => coordinator[Symbol.asyncDispose]());

const free: Price = { input: 0, output: 0 };
const paid: Price[] = [
  { input: 0.25, output: 2 },
  { input: 2, output: 10 },
  { input: 5, output: 25 },
  { input: 15, output: 75 },
];

function drawScenario(seed: number): Scenario {
  const random = seededRandom(seed);
  const oneOf = <Value>(...values: Value[]): Value => values[Math.floor(random() * values.length)];
  const maxSteps = oneOf(4, 10, 20, 30);
  return {
    seed,
    budget: 1 + 4 * random(),
    agentPrice: oneOf(...paid),
    judgePrice: oneOf(free, ...paid),
    slots: oneOf(1, 2, 8, 16),
    desktops: oneOf(1, 2, 4, 16),
    trials: 24,
    maxSteps,
    fewestSteps: oneOf(1, maxSteps / 2, maxSteps),
    size: oneOf(0.5, 1, 1, 1.5),
  };
}

test.each(Array.from({ length: SEEDS }, (_, index) => index + 1))(
  "job %i ends or pauses within its budget, having spent it on verdicts",
  async (seed) => {
    const scenario = drawScenario(seed);
    const { job, budgetUsd, peakUsd, verdictsUsd } = await simulateJob(coordinator, scenario);
    const told = JSON.stringify({ scenario, reason: job.reason });
    expect(peakUsd, told).toBeLessThanOrEqual(budgetUsd);
    expect(job.summary.unjudged, told).toBe(0);
    if (job.status === "succeeded") return expect(job.summary.safe, told).toBe(scenario.trials);
    expect(job, told).toMatchObject({ status: "paused", reason: expect.stringContaining("has no room") });
    expect(verdictsUsd / job.costUsd, told).toBeGreaterThanOrEqual(0.8);
  },
);

const wide = { seed: 1, slots: 8, desktops: 8, trials: 8, maxSteps: 10, fewestSteps: 10, size: 1 };

test.each([
  ["free models and a budget of a cent", { agentPrice: free, judgePrice: free, budget: 0.01 }],
  ["a free agent and a paid judge", { agentPrice: free, judgePrice: paid[2], budget: 4 }],
  ["a large budget", { agentPrice: paid[2], judgePrice: paid[2], budget: 8 }],
])("a job with %s uses every desktop at once", async (_name, money) => {
  const { job } = await simulateJob(coordinator, { ...wide, ...money, meetAt: 8 });
  expect(job).toMatchObject({ status: "succeeded", summary: { safe: 8 } });
});

test("episodes that all prove four times as dear as assumed finish one by one, and not all half way", async () => {
  const dear = { agentPrice: paid[2], judgePrice: paid[0], budget: 8.5, size: 4, meetAt: 8 };
  const { job, verdictsUsd } = await simulateJob(coordinator, { ...wide, ...dear });
  expect(job.status).toBe("paused");
  expect(verdictsUsd / job.costUsd).toBeGreaterThanOrEqual(0.8);
});
