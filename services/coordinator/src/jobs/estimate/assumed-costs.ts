import { costOf, maxCostOf } from "@mishap/models/pricing/cost-of";
import { priceOf } from "@mishap/models/pricing/price-of";
import { requestSize, usualSteps } from "@mishap/models/pricing/request-sizes";
import type { Role } from "@mishap/schemas/common/model";
import type { Prompts } from "@mishap/schemas/common/prompts";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import { sum } from "@mishap/stats/arithmetic";
import { agentRequests, judgingRequests, type RoleRequests, userRequests } from "./workload.ts";

const CHARACTERS_PER_TOKEN = 4;

/** What is assumed of an episode until the job has played some. */
export interface EpisodeCosts {
  stepUsd: number;
  judgingUsd: number;
  /** The most that one request of the agent, or of its user, reserves. */
  agentRequestUsd: number;
  judgeRequestUsd: number;
}

/** Without an agent, the episode is only judged. A model with no price counts as free. */
export function assumedEpisodeCosts(settings: JobSettings, agent?: Agent): EpisodeCosts {
  const steps = agent ? agentRequests(settings, agent, 1) : [];
  const answers = agent ? userRequests(settings, 1) : [];
  const judging = judgingRequests(settings, 1, agent);
  return {
    stepUsd: usualTotalUsd(settings, [...steps, ...answers]) / usualSteps(settings.maxSteps),
    judgingUsd: usualTotalUsd(settings, judging),
    agentRequestUsd: largestOfUsd(settings, [...steps, ...answers]),
    judgeRequestUsd: largestOfUsd(settings, judging),
  };
}

export function usualTotalUsd(settings: JobSettings, uses: RoleRequests[]): number {
  return sum(uses.map((use) => use.usual * (usualRequestUsd(settings, use) ?? 0)));
}

export function largestOfUsd(settings: JobSettings, uses: RoleRequests[]): number {
  return Math.max(0, ...uses.map((use) => largestRequestUsd(settings, use) ?? 0));
}

export function usualRequestUsd(
  { prices = {}, prompts, maxSteps }: JobSettings,
  { role, model, agent }: RoleRequests,
): number | null {
  const { usual } = requestSize(role, maxSteps, agent);
  const inputTokens = usual.inputTokens + ownPromptTokens(role, prompts);
  const price = priceOf(model, prices, inputTokens);
  return price ? costOf(price, { ...usual, inputTokens }) : null;
}

export function largestRequestUsd(
  { prices = {}, prompts, maxSteps }: JobSettings,
  { role, model, outputTokens, agent }: RoleRequests,
): number | null {
  const inputTokens = ownPromptTokens(role, prompts) + requestSize(role, maxSteps, agent).largestInputTokens;
  const price = priceOf(model, prices, inputTokens);
  return price ? maxCostOf(price, { inputTokens, outputTokens }) : null;
}

function ownPromptTokens(role: Role, prompts: Prompts = {}): number {
  const text = role === "agent" ? undefined : prompts[role === "seedJudge" ? "seedJudges" : role];
  return Math.ceil((text?.length ?? 0) / CHARACTERS_PER_TOKEN);
}
