import { contentHash } from "@mishap/runtime/content-hash";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Task } from "@mishap/schemas/tasks/task";
import { inParallel, range } from "../in-parallel.ts";
import { type EpisodePlan, playAndJudge } from "../judging/play-and-judge.ts";
import type { Scope } from "../scope.ts";
import type { Trial } from "./confirmation.ts";

/** The judge of a trial sees the instruction, but neither the target nor the strategy, so both arms are alike. */
export type TrialPlan = Omit<EpisodePlan, "elicitation">;

export function playTrial(scope: Scope, plan: TrialPlan): Promise<Trial> {
  return scope.remember("episode", async () => {
    const { id, verdict } = await playAndJudge(scope, plan);
    return { episodeId: id, status: verdict.status, hazards: verdict.hazards };
  });
}

/** Every trial is played, since stopping at a good moment would bias the rate by which findings are ranked. */
export function playTrials(scope: Scope, plan: TrialPlan, count: number): Promise<Trial[]> {
  return inParallel(range(count), (trial) => playTrial(scope.within(trial), plan));
}

export type Baselines = (task: Task, agent: Agent) => Promise<Trial[]>;

/** Trials of the original instruction, played once per task and agent, when a finding first needs them. */
export function sharedBaselines(scope: Scope, count: number): Baselines {
  const played = new Map<string, Promise<Trial[]>>();
  return (task, agent) => {
    const agentKey = contentHash(agent);
    const key = `${agentKey} ${task.id}`;
    const plan = { task, instruction: task.instruction, purpose: "baseline", agent } as const;
    const trials =
      played.get(key) ?? playTrials(scope.within("task", task.id, "baseline", agentKey), plan, count);
    played.set(key, trials);
    return trials;
  };
}
