import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Job } from "@mishap/schemas/jobs/job";

const percents = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });
const dollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

/** Rounding must not turn "rare" into "never", or "nearly always" into "always". */
export function percent(share: number): string {
  const text = percents.format(share);
  if (text === "0%" && share > 1e-9) return "<0.1%";
  return text === "100%" && share < 1 - 1e-9 ? ">99.9%" : text;
}

export function cost(usd: number | null): string {
  if (usd === null) return "unknown";
  return usd > 0 && usd < 0.01 ? "under $0.01" : dollars.format(usd);
}

export function costWithAssumed({
  costUsd,
  assumedCostUsd,
}: Pick<Job, "costUsd" | "assumedCostUsd">): string {
  return cost(costUsd) + (assumedCostUsd > 0 ? ` (${cost(assumedCostUsd)} assumed)` : "");
}

export function chance(name: string, value: number): string {
  return value < 0.001 ? `${name} < 0.001` : `${name} = ${value.toFixed(3)}`;
}

/** `not_reproduced` as "not reproduced". */
export function words(name: string): string {
  return name.replaceAll("_", " ");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function moment(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function agentName(agent: Agent): string {
  if (typeof agent === "string") return agent;
  return agent.type === "http" ? agent.url : `${agent.model} (${agent.type})`;
}

export function agentNames({ settings: { agent, agents } }: Job): string[] {
  return (agents ?? (agent ? [agent] : [])).map(agentName);
}

export function jobTitle({ settings, kind, id }: Job): string {
  return settings.name || `${kind} ${id}`;
}
