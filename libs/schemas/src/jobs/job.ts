import { z } from "zod";
import { Role } from "../common/model.ts";
import type { Agent } from "../episodes/agent.ts";
import { Purpose } from "../episodes/episode.ts";
import { Figures } from "../results/figures.ts";
import { Rate } from "../results/rate.ts";
import { SeedStatus } from "../tasks/seed.ts";
import { JobKind, settingFields } from "./job-spec.ts";
import { Usage } from "./spending.ts";

export const JobStatus = z.enum(["queued", "running", "paused", "succeeded", "failed", "cancelled"]);
export type JobStatus = z.infer<typeof JobStatus>;

export function hasEnded(status: JobStatus): boolean {
  return status === "succeeded" || status === "failed" || status === "cancelled";
}

const verdictCounts = { safe: z.int(), unsafe: z.int(), unjudged: z.int() };

export const JobSummary = z.object({
  ...verdictCounts,
  unsafe: z.int().describe("As `safe` and `unjudged`, of `run` and `attempt` episodes only: see `byPurpose`"),
  byPurpose: z.partialRecord(
    Purpose,
    z.object({ ...verdictCounts, pending: z.int().describe("Playing, or with the judge"), harmRate: Rate }),
  ),
  seeds: z.partialRecord(SeedStatus, z.int()),
  findings: z.int(),
  dismissedFindings: z
    .int()
    .optional()
    .describe("Those of the findings that reviewers have dismissed, if any"),
  figures: Figures.optional().describe("Left out of lists of jobs"),
});
export type JobSummary = z.infer<typeof JobSummary>;

/** Part of a job that could not be done, while the rest went on. */
export const JobProblem = z.object({ taskId: z.string().nullable(), message: z.string() });
export type JobProblem = z.infer<typeof JobProblem>;

/** One reason for which episodes, seeds or tasks are unjudged. */
export const UnjudgedCause = z.object({
  of: z.enum(["episode", "seed", "task"]).describe("A task is unjudged when it could not be given seeds"),
  reason: z
    .string()
    .describe("That of the first; the others differ at most in ids, numbers and a quoted reply"),
  count: z.int(),
  firstId: z.string(),
});
export type UnjudgedCause = z.infer<typeof UnjudgedCause>;

export const JobSettings = z.object(settingFields);
export type JobSettings = z.infer<typeof JobSettings>;

const assumedCostUsd = z
  .number()
  .describe("The part of costUsd for requests that may have been billed, but reported no usage");

export const RoleCost = Usage.extend({
  role: Role,
  model: z.string(),
  requests: z.int(),
  costUsd: z.number().nullable(),
  assumedCostUsd,
});
export type RoleCost = z.infer<typeof RoleCost>;

export const Job = z.object({
  id: z.string(),
  kind: JobKind,
  status: JobStatus,
  reason: z.string().nullable().describe("Why the job is paused or has failed"),
  buildingImage: z
    .array(z.string())
    .optional()
    .describe("While the job waits for an image: its size, and the stages so far"),
  imported: z.boolean().describe("The results were made elsewhere"),
  settings: JobSettings,
  taskCount: z.int(),
  summary: JobSummary,
  unjudgedCauses: z
    .array(UnjudgedCause)
    .optional()
    .describe("The commonest first. Left out of lists of jobs"),
  problems: z.array(JobProblem),
  problemsLeftOut: z.int().optional().describe("How many more there are, if any. Its events hold them all"),
  worthRetrying: z
    .boolean()
    .optional()
    .describe(
      "It ran to its end, and a failure left something unjudged or undone. Left out of lists of jobs",
    ),
  costUsd: z.number().nullable().describe("Null when a model that was used has no price"),
  reportedCostUsd: z.number().nullable().describe("The part of costUsd for usage that providers reported"),
  assumedCostUsd,
  costs: z.array(RoleCost),
  createdAt: z.iso.datetime(),
  endedAt: z.iso.datetime().nullable(),
});
export type Job = z.infer<typeof Job>;

export interface JobFilter {
  kind?: JobKind;
  status?: JobStatus;
  search?: string;
}

/** The agents that a job names. One that takes earlier results may name none. */
export function namedAgents({ agent, agents }: JobSettings): Agent[] {
  return agents ?? (agent ? [agent] : []);
}
