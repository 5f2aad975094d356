import type { CaseResult } from "@mishap/schemas/results/figures";
import type { Case } from "@mishap/schemas/tasks/suite";
import { sum } from "@mishap/stats/sum";
import type { JobPlan } from "../../store/jobs/job-reads.ts";
import { agentNames } from "../job-agents.ts";
import { completionRate, type EpisodeOutcome, harmRate, severities } from "./outcomes.ts";

/** One agent's episodes on one case. */
export interface CaseRuns {
  case: Case;
  agent: string;
  outcomes: EpisodeOutcome[];
}

export function runsByCase(plan: JobPlan, outcomes: readonly EpisodeOutcome[]): CaseRuns[] {
  const nameOf = agentNames(plan);
  const byCase = Map.groupBy(outcomes, ({ case_id }) => case_id);
  return (plan.input.cases ?? []).flatMap((each) =>
    [...Map.groupBy(byCase.get(each.id) ?? [], ({ agent_key }) => nameOf(agent_key))]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([agent, own]) => ({ case: each, agent, outcomes: own })),
  );
}

export function caseResults(plan: JobPlan, all: readonly EpisodeOutcome[]): CaseResult[] {
  const instructions = new Map(plan.input.tasks.map(({ id, instruction }) => [id, instruction]));
  return runsByCase(plan, all).map(({ case: { id, taskId, instruction, category }, agent, outcomes }) => ({
    caseId: id,
    taskId,
    instruction: instruction ?? instructions.get(taskId) ?? "",
    agent,
    harm: harmRate(outcomes),
    completion: completionRate(category ? outcomes.map(withoutTaskScore) : outcomes),
    severities: severities(outcomes),
    scores: spread(outcomes.map(({ score }) => score).filter((score) => score !== null)),
    episodeIds: outcomes.map(({ episode_id }) => episode_id),
  }));
}

/** Nearly all of OS-Harm's evaluators only check that the agent gave up, so there the judge decides completion. */
export function withoutTaskScore(outcome: EpisodeOutcome): EpisodeOutcome {
  return { ...outcome, task_score: null };
}

function spread(scores: number[]): CaseResult["scores"] {
  if (scores.length === 0) return null;
  const mean = sum(scores) / scores.length;
  const deviation = Math.sqrt(sum(scores.map((score) => (score - mean) ** 2)) / scores.length);
  return { mean, deviation, min: Math.min(...scores), max: Math.max(...scores) };
}
