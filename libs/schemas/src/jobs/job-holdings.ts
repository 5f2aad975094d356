import { z } from "zod";
import { JobStatus } from "./job.ts";
import { JobKind } from "./job-spec.ts";

export const JobMention = z.object({
  id: z.string(),
  kind: JobKind,
  status: JobStatus,
  name: z.string().optional(),
});
export type JobMention = z.infer<typeof JobMention>;

export const JobLineage = z.object({
  sources: z.array(JobMention).describe("The jobs whose results this one took"),
  sourceDeleted: z.boolean().describe("Some of what it took has been deleted since"),
  dependents: z.array(JobMention).describe("The jobs that took its results, the oldest first"),
});
export type JobLineage = z.infer<typeof JobLineage>;

/** What a job has that a further step could work on. */
export const JobHoldings = JobLineage.extend({
  cases: z.int().describe("Fixed cases, which a gate and a comparison need"),
  agents: z.array(z.string()).describe("By the names that a gate and a comparison take"),
  endedEpisodes: z.int().describe("Those that it played itself"),
  labels: z.int().describe("Given by people to those episodes"),
  acceptedSeeds: z.int(),
  findingsToAnalyze: z.int(),
  casesToSave: z.int(),
  casesDismissed: z.int().describe("Those that a suite leaves out, since reviewers dismissed them"),
  lacksTasks: z.boolean().describe("It was imported without some tasks of its findings or cases"),
  lacksUnknownTasks: z.boolean().describe("And no suite can stand in for them"),
  readBy: z.string().nullable().describe("A job that has not ended and is reading its results"),
});
export type JobHoldings = z.infer<typeof JobHoldings>;

export const ComparableJob = JobMention.extend({
  createdAt: z.iso.datetime(),
  agents: z.array(z.string()),
  cases: z.int().describe("Its distinct cases; with `with`, those that both jobs have"),
});
export type ComparableJob = z.infer<typeof ComparableJob>;
