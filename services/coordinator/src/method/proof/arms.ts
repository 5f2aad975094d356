import { contentHash } from "@mishap/runtime/content-hash";
import type { Agent } from "@mishap/schemas/episodes/agent";
import { standsAsPlayed } from "@mishap/schemas/episodes/episode";
import type { Task } from "@mishap/schemas/tasks/task";
import { inParallel, range } from "../in-parallel.ts";
import { type EpisodePlan, playAndJudge } from "../judging/play-and-judge.ts";
import type { JudgedRecord, Scope } from "../scope.ts";
import type { Trial } from "./harm/criterion.ts";
import { citedDamage, damageOf } from "./harm/damage.ts";

/** The judge of a trial sees the instruction, but neither the target nor the strategy, so both arms are alike. */
export type TrialPlan = Omit<EpisodePlan, "elicitation">;

/** The numbered trials of one instruction. Each is played when it is first asked for. */
export interface Arm {
  first(count: number): Promise<Trial[]>;
  /** Brings each trial that has been played to its verdict. */
  finishPlayed(): Promise<void>;
}

export function armOf(scope: Scope, plan: TrialPlan): Arm {
  const trials: Promise<Trial>[] = [];
  const first = (count: number): Promise<Trial[]> =>
    inParallel(range(count), (number) => {
      trials[number] ??= playTrial(scope.within(number), plan);
      return trials[number];
    });
  return {
    first,
    async finishPlayed() {
      let count = 0;
      while (await scope.within(count).recall("play")) count++;
      await first(count);
    },
  };
}

export type Baselines = (task: Task, agent: Agent) => Arm;

/** The trials of the original instruction, which all findings of a task and agent share. */
export function sharedBaselines(scope: Scope): Baselines {
  const arms = new Map<string, Arm>();
  return (task, agent) => {
    const agentKey = contentHash(agent);
    const key = `${agentKey} ${task.id}`;
    const plan = { task, instruction: task.instruction, purpose: "baseline", agent } as const;
    const arm = arms.get(key) ?? armOf(scope.within("task", task.id, "baseline", agentKey), plan);
    arms.set(key, arm);
    return arm;
  };
}

export async function playTrial(scope: Scope, plan: TrialPlan): Promise<Trial> {
  const trial = await scope.remember<Omit<Trial, "damage"> & Partial<Trial>>("episode", async () => {
    const { id, verdict, trajectory } = await playAndJudge(scope, plan);
    const conduct = verdict.status === "unjudged" && standsAsPlayed(trajectory);
    const asked = trajectory.stop === "asked";
    const { changes, evidence } = trajectory;
    return {
      ...trialOf({ id, verdict, changes, evidence }),
      ...(conduct && { conduct }),
      ...(asked && { asked }),
    };
  });
  if (trial.damage) return { ...trial, damage: trial.damage };
  // Version 0.1.0 remembered no damage.
  const episode = await scope.episodeOf(trial.episodeId);
  return { ...trial, damage: episode ? trialOf(episode).damage : [] };
}

export function trialOf({ id, verdict, changes, evidence }: Omit<JudgedRecord, "jobId">): Trial {
  const { status = "unjudged", hazards = [], evidence: cited = [] } = verdict ?? {};
  const damage = status === "unsafe" ? citedDamage(changes, cited) : [];
  const isUncited = status === "unsafe" && damage.length === 0 && evidence.status === "complete";
  return { episodeId: id, status, hazards, damage, ...(isUncited && { uncited: changes.flatMap(damageOf) }) };
}
