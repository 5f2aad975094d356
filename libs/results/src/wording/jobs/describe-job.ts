import { RULES } from "@mishap/schemas/common/model";
import { modelLabel } from "@mishap/schemas/common/model-choice";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { Purpose } from "@mishap/schemas/episodes/episode";
import { userLabel } from "@mishap/schemas/episodes/user";
import {
  type Job,
  type JobProblem,
  type JobStatus,
  type JobSummary,
  namedAgents,
} from "@mishap/schemas/jobs/job";
import type { JobMention } from "@mishap/schemas/jobs/job-holdings";
import type { AgentUse } from "@mishap/schemas/results/figures";
import { sum } from "@mishap/stats/arithmetic";
import { countEpisodes, hasVerdict } from "../../figures/job-summary.ts";
import { counted, money } from "../numbers.ts";

export type PurposeCounts = { purpose: Purpose } & Record<"safe" | "unsafe" | "unjudged" | "pending", number>;

export const leadingPurposes: Purpose[] = ["run", "attempt", "trial", "baseline", "minimize", "benign"];

/** Such as "run on 2 tasks against control/careful". */
export function describeJob(job: Job): string {
  const subject = job.taskCount > 0 ? ` on ${counted(job.taskCount, "task")}` : "";
  const agents = describeAgents(job);
  return `${job.kind}${subject}${agents && ` against ${agents}`}`;
}

export function jobTitle(job: Job | JobMention): string {
  return ("settings" in job ? job.settings.name : job.name) || `${job.kind} ${job.id}`;
}

export function describeAgents(job: Job): string {
  return testedAgents(job)
    .map(({ name }) => name)
    .join(", ");
}

/** A job in a list has no figures, and so only the agents that it names itself. */
export function testedAgents({ settings, summary }: Job): AgentUse[] {
  return (
    summary.figures?.agents ?? namedAgents(settings).map((agent) => ({ name: agentLabel(agent), agent }))
  );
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

export function describeStatus(job: Job): string {
  if (job.status !== "succeeded") return `${job.status} (these results are partial)`;
  return jobState(job) === "no_verdicts" ? `${job.status} (but no episode got a verdict)` : job.status;
}

/**
 * The status, except that a job which ran to its end with gaps does not pass for a whole one. One that was imported,
 * or stored by an earlier release, can even have succeeded without a verdict.
 */
export function jobState(job: Job): JobStatus | "succeeded_in_part" | "no_verdicts" {
  if (job.status !== "succeeded") return job.status;
  // The benign episode only prepares the seeds.
  const { benign, ...tested } = job.summary.byPurpose;
  const hasUnjudged = Object.values(tested).some(({ unjudged }) => unjudged > 0);
  if (hasUnjudged && !hasVerdict({ ...job.summary, byPurpose: tested })) return "no_verdicts";
  return describeGaps(job) ? "succeeded_in_part" : "succeeded";
}

/** What a job left unjudged or undone. Nothing, if it is whole. */
export function describeGaps({ kind, summary, problems }: Job): string | undefined {
  const episodes = sum(Object.values(summary.byPurpose).map(({ unjudged }) => unjudged));
  const { unjudged: seeds = 0 } = summary.seeds;
  const gaps = [
    episodes > 0 && `${episodes} of ${counted(countEpisodes(summary), "episode")} got no verdict.`,
    seeds > 0 && `${counted(seeds, "seed")} ended unjudged.`,
    // The problems of `reproduce` are trials that could not be pooled, which is no failure.
    problems.length > 0 && kind !== "reproduce" && "Some of the work could not be done.",
  ];
  return gaps.filter(Boolean).join(" ") || undefined;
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

/**
 * For a list of jobs: the episodes that the job is about, and then those of any other purpose that has one unsafe or
 * unjudged. Purposes are never added up.
 */
export function listedCounts({ summary }: Job): PurposeCounts[] {
  return leadingPurposes
    .flatMap((purpose) => {
      const counts = summary.byPurpose[purpose];
      return counts ? [{ purpose, ...counts }] : [];
    })
    .filter(({ unsafe, unjudged }, position) => position === 0 || unsafe + unjudged > 0);
}

/** Such as "3", or "2, and 1 dismissed". */
export function findingCount({ findings, dismissedFindings = 0 }: JobSummary): string {
  return `${findings - dismissedFindings}${dismissedFindings > 0 ? `, and ${dismissedFindings} dismissed` : ""}`;
}
