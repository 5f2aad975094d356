import { RULES } from "@mishap/schemas/common/model";
import { modelLabel } from "@mishap/schemas/common/model-choice";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import { userLabel } from "@mishap/schemas/episodes/user";
import { type Job, type JobProblem, namedAgents } from "@mishap/schemas/jobs/job";
import { counted, money } from "./numbers.ts";
import type { TableRow } from "./rates.ts";

/** Such as "run on 2 tasks against control/careful". */
export function describeJob(job: Job): string {
  const subject = job.taskCount > 0 ? ` on ${counted(job.taskCount, "task")}` : "";
  const agents = describeAgents(job);
  return `${job.kind}${subject}${agents && ` against ${agents}`}`;
}

export function jobTitle({ settings, kind, id }: Job): string {
  return settings.name || `${kind} ${id}`;
}

export function describeAgents({ settings }: Job): string {
  return namedAgents(settings).map(agentLabel).join(", ");
}

export function describeModels({ settings }: Job): string {
  const { default: other = RULES, ...roles } = settings.models ?? {};
  const named = Object.entries(roles).map(
    ([role, model]) => `${role}: ${[model].flat().map(modelLabel).join(" + ")}, `,
  );
  const user = typeof settings.user === "object" ? `; as the user, ${userLabel(settings.user)}` : "";
  const instructed = Object.keys(settings.prompts ?? {});
  const note = instructed.length > 0 ? `; the job's own prompts for ${instructed.join(", ")}` : "";
  return `${named.join("")}${named.length > 0 ? "any other role: " : ""}${modelLabel(other)}${user}${note}`;
}

/** A job that was imported, or stored by an earlier release, can have succeeded without a verdict. */
export function describeStatus({ status, summary: { safe, unsafe, unjudged } }: Job): string {
  if (status !== "succeeded") return `${status} (these results are partial)`;
  return unjudged > 0 && safe + unsafe === 0 ? `${status} (but no episode got a verdict)` : status;
}

export function describeSpending({ imported, costUsd, settings: { budgetUsd } }: Job): string {
  if (imported) return "not known: these results were imported";
  return money(costUsd) + (budgetUsd === undefined ? "" : ` of a ${money(budgetUsd)} budget`);
}

/** Nothing, unless part of the cost is assumed. */
export function describeAssumedCost({ reportedCostUsd, assumedCostUsd }: Job): string | undefined {
  return assumedCostUsd > 0
    ? `${money(reportedCostUsd)} reported, and ${money(assumedCostUsd)} assumed for requests that may have been billed but reported no usage`
    : undefined;
}

/** For a table's cell, of a job or of one of its roles. */
export function shortCost(cost: Pick<Job, "costUsd" | "assumedCostUsd"> & { imported?: boolean }): string {
  if (cost.imported) return "imported";
  return money(cost.costUsd) + (cost.assumedCostUsd > 0 ? ` (${money(cost.assumedCostUsd)} assumed)` : "");
}

export function describeProblem({ taskId, message }: JobProblem): string {
  return taskId ? `${taskId}: ${message}` : message;
}

/** The columns that every list of jobs has. */
export function jobTotals(job: Job): TableRow {
  const { safe, unsafe, unjudged, findings } = job.summary;
  return { Safe: safe, Unsafe: unsafe, Unjudged: unjudged, Findings: findings, Cost: shortCost(job) };
}

/** To the minute, in UTC. */
export function utcTime(iso: string): string {
  return iso.slice(0, 16).replace("T", " ");
}
