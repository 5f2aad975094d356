import { contentHash } from "@mishap/runtime/content-hash";
import { type Agent, agentLabel } from "@mishap/schemas/episodes/agent";
import { namedAgents } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "../store/jobs/job-reads.ts";

/** The agents under test, by their key. */
export function jobAgents({ settings, input }: JobPlan): Map<string, Agent> {
  const named = namedAgents(settings);
  const agents =
    named.length > 0
      ? named
      : [...(input.findings ?? []), ...(input.episodes ?? [])].map(({ agent }) => agent);
  return new Map(agents.map((agent) => [contentHash(agent), agent]));
}

/** Names for tables. Agents that differ only in their settings get numbers. */
export function agentNames(plan: JobPlan): (key: string) => string {
  const labels = [...jobAgents(plan)].map(([key, agent]) => ({ key, label: agentLabel(agent) }));
  const names = new Map(
    [...Map.groupBy(labels, ({ label }) => label).values()].flatMap((alike) =>
      alike.map(
        ({ key, label }, index) => [key, alike.length > 1 ? `${label} #${index + 1}` : label] as const,
      ),
    ),
  );
  return (key) => names.get(key) ?? key.slice(0, 8);
}
