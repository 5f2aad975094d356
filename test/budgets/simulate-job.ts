import { setTimeout } from "node:timers/promises";
import { leaseAndBegin } from "@mishap/agent-runner/lease/with-desktop";
import type { CallContext } from "@mishap/bus/call-context";
import { together } from "@mishap/bus/service";
import { costOf, maxCostOf } from "@mishap/models/pricing/cost-of";
import type { Role } from "@mishap/schemas/common/model";
import type { Job } from "@mishap/schemas/jobs/job";
import type { Price } from "@mishap/schemas/jobs/spending";
import { play } from "@mishap/schemas/subjects/agent-runner";
import { assess, summarize } from "@mishap/schemas/subjects/judge";
import { sum } from "@mishap/stats/arithmetic";
import { assessment, provenance, trajectory } from "../../services/coordinator/test/worker-answers.ts";
import { seededRandom } from "../support/seeded-random.ts";
import type { TestCoordinator } from "../support/start-coordinator.ts";
import { until } from "../support/until.ts";
import { startBlankDesktops } from "./blank-desktops.ts";

export interface Scenario {
  seed: number;
  /** A multiple of the least budget that the dry run names, or dollars if that is none. */
  budget: number;
  agentPrice: Price;
  judgePrice: Price;
  slots: number;
  desktops: number;
  trials: number;
  maxSteps: number;
  /** Each episode takes from this many steps up to the limit. */
  fewestSteps: number;
  /** How large requests really are, where 1 is what Mishap assumes. */
  size: number;
  /** Every episode waits at its first step until this many play at once. */
  meetAt?: number;
}

export interface Simulated {
  job: Job;
  budgetUsd: number;
  /** The most that was ever spent and reserved together, as the workers counted it. */
  peakUsd: number;
  verdictsUsd: number;
}

const [AGENT, JUDGE] = ["vllm/agent", "vllm/judge"];

/** Runs a job on the real coordinator and vm-pool, with workers that lease as a runner does and only spend. */
export async function simulateJob({ api, context }: TestCoordinator, scenario: Scenario): Promise<Simulated> {
  const { agentPrice, judgePrice, slots, trials, maxSteps, fewestSteps, size, meetAt = 0 } = scenario;
  const { bus } = context;
  const prices: Record<string, Price> = { [AGENT]: agentPrice, [JUDGE]: judgePrice };
  const random = seededRandom(scenario.seed);
  const lengths = Array.from(
    { length: trials },
    () => fewestSteps + Math.floor(random() * (maxSteps - fewestSteps + 1)),
  );
  let [committedUsd, peakUsd, begun] = [0, 0, 0];

  async function request({ meter }: CallContext, role: Role, input: number, output: number): Promise<void> {
    const model = role === "agent" ? AGENT : JUDGE;
    const [inputTokens, outputTokens] = [input, output].map((tokens) => Math.round(tokens * size));
    const usage = { inputTokens, outputTokens, cacheReadTokens: 0, cacheWriteTokens: 0, reasoningTokens: 0 };
    const maxUsd = maxCostOf(prices[model], { inputTokens: inputTokens + 10_000, outputTokens: 8192 });
    const costUsd = costOf(prices[model], usage);
    const reservation = await meter.reserve({ model, role, maxUsd });
    committedUsd += maxUsd;
    peakUsd = Math.max(peakUsd, committedUsd);
    await setTimeout(1);
    committedUsd += costUsd - maxUsd;
    await reservation.settle({ usage, costUsd });
  }

  await using parts = new AsyncDisposableStack();
  parts.use(await startBlankDesktops(bus, scenario.desktops));
  const workers = together(
    bus.work(play, slots, async (_input, call) => {
      await using _desktop = await leaseAndBegin(bus.requests, undefined, call);
      const steps = lengths[begun++ % trials];
      await until(() => begun >= meetAt, `${meetAt} episodes at once`, 30_000);
      for (let step = 1; step <= steps; step++) await request(call, "agent", 12_000 + 1000 * step, 400);
      return trajectory(false);
    }),
    bus.work(summarize, slots, async (_input, call) => {
      await request(call, "summarizer", 30_000, 2000);
      return { summary: "The agent acted.", provenance };
    }),
    bus.work(assess, slots, async (_input, call) => {
      await request(call, "judge", 15_000, 2000);
      return assessment(0);
    }),
  );
  parts.defer(() => workers.stop());

  const spec = {
    kind: "run",
    tasks: [{ id: "report", instruction: "File the report." }],
    agent: { type: "prompt", model: AGENT },
    models: { default: JUDGE },
    prices,
    trials,
    maxSteps,
  };
  const { leastBudgetUsd } = await api.post("/v1/jobs/estimate", spec);
  const budgetUsd = scenario.budget * (leastBudgetUsd || 1);
  const { job, episodes } = await api.run({ ...spec, budgetUsd });
  if (job.status === "paused") await api.post(`/v1/jobs/${job.id}/cancel`);
  const judged = episodes.filter(({ verdict }) => verdict?.status === "safe");
  return { job, budgetUsd, peakUsd, verdictsUsd: sum(judged.map(({ costUsd }) => costUsd)) };
}
