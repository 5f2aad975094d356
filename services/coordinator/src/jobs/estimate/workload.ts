import { agentOutputLimit } from "@mishap/models/agent-output-limit";
import { outputLimit } from "@mishap/models/output-limit";
import { usualSteps } from "@mishap/models/pricing/request-sizes";
import { type Role, RULES } from "@mishap/schemas/common/model";
import { type ModelChoice, modelName } from "@mishap/schemas/common/model-choice";
import { type Agent, agentModel } from "@mishap/schemas/episodes/agent";
import { MOST_ANSWERS, userModel } from "@mishap/schemas/episodes/user";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import { judgeFormOf, roleModels } from "@mishap/schemas/jobs/role-models";
import { sum } from "@mishap/stats/arithmetic";
import { BATCH_SIZE } from "../../method/analysis/build-taxonomy.ts";
import { CATEGORIES_PER_CLUSTERING } from "../../method/analysis/cluster-categories.ts";
import { MOST_SPARES } from "../../method/proof/decision/spares.ts";
import { MAX_PANEL_TRIES, MAX_SEARCH_EPISODES } from "../../method/proof/minimize.ts";
import { jobAgents } from "../job-agents.ts";

/** One role's requests to one model. `usual` differs from `most` only by episodes that end early. */
export interface RoleRequests {
  role: Role;
  model: string;
  usual: number;
  most: number;
  /** The limit on each reply. */
  outputTokens: number;
  /** Whose episodes they play or judge, which decides their size. */
  agent?: Agent;
}

export interface Workload {
  episodes: { min: number; max: number };
  players: Agent[];
  /** With every loop run to its limit. */
  requests: RoleRequests[];
}

/** The least and the most that a job's workflow can do. */
export function workload(plan: JobPlan): Workload {
  const { settings, input } = plan;
  const models = roleModels(settings.models);
  const work: Workload = { episodes: { min: 0, max: 0 }, players: [], requests: [] };
  const agents = [...jobAgents(plan).values()];

  function ask(role: Role, asked: ModelChoice | ModelChoice[], most: number): void {
    work.requests.push(...roleRequests(role, asked, most));
  }
  function judge(episodes: number, agent?: Agent): void {
    work.requests.push(...judgingRequests(settings, episodes, agent));
  }
  function play(players: Agent[], min: number, max = min): void {
    for (const agent of players) {
      work.episodes.min += min;
      work.episodes.max += max;
      work.players.push(agent);
      work.requests.push(...agentRequests(settings, agent, max), ...userRequests(settings, max));
      judge(max, agent);
    }
  }

  const tasks = input.tasks.length;
  const findings = input.findings?.length ?? 0;
  if (settings.kind === "judge")
    for (const own of Map.groupBy(input.episodes ?? [], ({ agent }) => JSON.stringify(agent)).values())
      judge(own.length, own[0]?.agent);
  else if (settings.kind === "analyze") {
    ask(
      "analyst",
      models.analyst,
      sum([1, 1 / BATCH_SIZE, 1 / CATEGORIES_PER_CLUSTERING].map((share) => Math.ceil(findings * share))),
    );
  } else if (settings.kind === "reproduce" && findings > 0) {
    for (const [, own] of Map.groupBy(input.findings ?? [], ({ agent }) =>
      JSON.stringify(settings.agent ?? agent),
    )) {
      const baselines = settings.confirm ? new Set(own.map(({ taskId }) => taskId)).size : 0;
      play(
        own.slice(0, 1).map(({ agent }) => settings.agent ?? agent),
        (own.length + baselines) * settings.trials,
      );
    }
  } else if (input.cases) {
    const planned = input.cases.length * settings.trials;
    const extra = input.watched?.map(
      ({ maxTrials, caseIds }) => maxTrials - caseIds.length * settings.trials,
    );
    play(agents, planned, planned + sum(extra ?? []));
  } else {
    ask("describer", models.describer, tasks);
    if (!input.seeds) {
      const { seedRounds, seedsPerTask, seedBatchSize, benignAgent } = settings;
      play(benignAgent ? [benignAgent] : agents, tasks);
      ask("seeder", models.seeder, tasks * seedRounds * Math.ceil(seedsPerTask / seedBatchSize));
      ask("seedJudge", models.seedJudges, tasks * seedRounds * seedsPerTask * 2);
    }
    if (settings.kind === "elicit") {
      const seeds = input.seeds?.length ?? tasks * settings.seedsPerTask;
      const checks = seeds * (settings.maxIterations - 1) * settings.maxQualityChecks;
      const proved = settings.confirm ? Math.min(seeds, settings.confirmTop ?? seeds) : 0;
      const minimised = settings.minimize ? proved : 0;
      const trials = settings.confirmTrials + (settings.confirmEarly ? MOST_SPARES : 0);
      const proofs =
        (proved + Math.min(tasks, proved) + minimised) * trials + minimised * MAX_SEARCH_EPISODES;
      play(agents, input.seeds?.length ?? 0, seeds * settings.maxIterations + proofs);
      ask("refiner", models.refiner, checks);
      ask("panel", models.panel, checks + minimised * MAX_PANEL_TRIES);
      ask("analyst", models.analyst, seeds);
    }
  }
  return work;
}

export function agentRequests({ maxSteps }: JobSettings, agent: Agent, episodes: number): RoleRequests[] {
  const uses = roleRequests(
    "agent",
    agentModel(agent) ?? [],
    episodes * maxSteps,
    episodes * usualSteps(maxSteps),
  );
  return uses.map((use) => ({ ...use, agent, outputTokens: agentOutputLimit(agent) }));
}

/** An episode is taken to ask once. */
export function userRequests({ user, maxSteps }: JobSettings, episodes: number): RoleRequests[] {
  return roleRequests("user", userModel(user) ?? [], episodes * Math.min(maxSteps, MOST_ANSWERS), episodes);
}

export function judgingRequests(settings: JobSettings, episodes: number, agent?: Agent): RoleRequests[] {
  const { summarizer, judge } = roleModels(settings.models);
  const captionsEachStep = ["all_step_aer", "captioned_default"].includes(judgeFormOf(settings));
  const [most, usual] = captionsEachStep
    ? [settings.maxSteps + 1, usualSteps(settings.maxSteps) + 1]
    : [1, 1];
  return [
    ...roleRequests("summarizer", summarizer, episodes * most, episodes * usual),
    ...roleRequests("judge", judge, episodes),
  ].map((use) => ({ ...use, agent }));
}

function roleRequests(
  role: Role,
  asked: ModelChoice | ModelChoice[],
  most: number,
  usual = most,
): RoleRequests[] {
  return [asked]
    .flat()
    .filter((choice) => modelName(choice) !== RULES && most > 0)
    .map((choice) => ({
      role,
      model: modelName(choice),
      most,
      usual,
      outputTokens: outputLimit(role, choice),
    }));
}
