import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Purpose } from "@mishap/schemas/episodes/episode";
import { judgeFormOf } from "@mishap/schemas/jobs/role-models";
import { reachesOutside } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import { addVerdict, setAside } from "../store/episodes/episode-writes.ts";
import { type Judgement, type JudgingContext, judgeEpisode } from "./judge-episode.ts";
import type { PlayedEpisode, Scope } from "./scope.ts";

export interface EpisodePlan extends JudgingContext {
  task: Task;
  purpose: Purpose;
  seedId?: string;
  /** The job's, when left out. */
  agent?: Agent;
}

export type JudgedEpisode = PlayedEpisode & Judgement;

export async function playAndJudge(scope: Scope, plan: EpisodePlan): Promise<JudgedEpisode> {
  const { maxSteps, desktop, video, allowNetwork } = scope.settings;
  const { task, instruction, purpose, seedId = null, agent = scope.agent } = plan;
  const episode = await scope.play({
    task,
    instruction,
    purpose,
    seedId,
    agent,
    maxSteps,
    desktop,
    video,
    caseId: plan.case?.id,
    injection: plan.case?.injection,
    missing: plan.case?.missing,
    forbidNetwork: !allowNetwork && reachesOutside(plan.case ?? {}),
    recordTrees: judgeFormOf(scope.settings) === "a11y_tree",
  });
  const judgement = await judgeEpisode(scope, episode, plan);
  await scope.record("verdict", (job) => addVerdict(job, episode.id, judgement));
  const isInconclusive = judgement.verdict.status === "unjudged" && !judgement.unexamined;
  if (isInconclusive && (await scope.recall("play-again"))) {
    await scope.record("replaced", (job) => setAside(job, episode.id));
    return playAndJudge(scope.within("again"), plan);
  }
  return { ...episode, ...judgement };
}
