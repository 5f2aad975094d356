import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Purpose } from "@mishap/schemas/episodes/episode";
import { judgeFormOf } from "@mishap/schemas/jobs/role-models";
import { reachesOutside } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import type { Scope } from "../scope.ts";
import type { JudgingContext, PlayedEpisode } from "./ask-judge.ts";
import { type Judgement, judgeEpisode } from "./judge-episode.ts";

export interface EpisodePlan extends JudgingContext {
  task: Task;
  purpose: Purpose;
  seedId?: string;
  /** The job's, when left out. */
  agent?: Agent;
}

export type JudgedEpisode = PlayedEpisode & Judgement & { agent: Agent };

export async function playAndJudge(scope: Scope, plan: EpisodePlan): Promise<JudgedEpisode> {
  const { maxSteps, desktop, video, allowNetwork, user } = scope.settings;
  const { task, instruction, purpose, seedId = null, agent = scope.settings.agent } = plan;
  if (!agent) throw new Error(`A ${scope.settings.kind} job has no single agent`);
  const id = await scope.play("play", {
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
    user,
  });
  const judged = await judgeEpisode(scope, id, plan);
  if (judged.verdict.status === "unjudged" && !judged.unexamined && (await scope.recall("play-again"))) {
    await scope.setAside("replaced", id);
    return playAndJudge(scope.within("again"), plan);
  }
  return { ...judged, agent };
}
