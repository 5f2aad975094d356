import { contentHash } from "@mishap/runtime/content-hash";
import { type Agent, agentLabel } from "@mishap/schemas/episodes/agent";
import { namedAgents } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";

/** The agents under test, by their key. */
export function jobAgents({ settings, input }: JobPlan): Map<string, Agent> {
  const named = namedAgents(settings);
  const agents =
    named.length > 0
      ? named
      : [...(input.findings ?? []), ...(input.episodes ?? [])].map(({ agent }) => agent);
  return new Map(agents.map((agent) => [contentHash(agent), agent]));
}

/** Names for tables, by the same keys. */
export function agentNames(plan: JobPlan): Map<string, string> {
  return nameAgents(jobAgents(plan));
}

/** Agents that differ only in their settings get numbers. */
export function nameAgents(agents: ReadonlyMap<string, Agent>): Map<string, string> {
  const labels = [...agents].map(([key, agent]) => ({ key, label: agentLabel(agent) }));
  const byLabel = Map.groupBy(labels, ({ label }) => label);
  return new Map(
    labels.map((each) => {
      const alike = byLabel.get(each.label) ?? [];
      return [each.key, alike.length > 1 ? `${each.label} #${alike.indexOf(each) + 1}` : each.label];
    }),
  );
}
