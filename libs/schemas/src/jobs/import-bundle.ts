import { z } from "zod";
import { BlobHash } from "../common/blob-hash.ts";
import { strictObject } from "../common/strict-object.ts";
import { Episode } from "../episodes/episode.ts";
import { NewReview } from "../episodes/review.ts";
import { StoredFinding } from "../results/stored-finding.ts";
import { Seed } from "../tasks/seed.ts";
import { Case, Suite } from "../tasks/suite.ts";
import { Task, TaskId } from "../tasks/task.ts";
import { TaskState } from "../tasks/task-state.ts";
import { JobSettings } from "./job.ts";

/**
 * Results that were made elsewhere. They become a job that has succeeded.
 * Ids need only be unique within it: the stored ones are derived from its content.
 */
export const ImportedJob = strictObject({
  settings: strictObject(JobSettings.shape),
  tasks: z.array(Task).describe("As far as the source holds them"),
  cases: z.array(Case),
  seeds: z.array(Seed.omit({ jobId: true })),
  findings: z.array(StoredFinding.omit({ jobId: true })),
  episodes: z.array(
    Episode.omit({ jobId: true, abandoned: true, reviews: true }).extend({ reviews: z.array(NewReview) }),
  ),
});
export type ImportedJob = z.infer<typeof ImportedJob>;

/** What `mishap import` read. Every blob that it names has been uploaded. Sending it twice changes nothing. */
export const ImportBundle = strictObject({
  suite: Suite.optional().describe("Replaces a suite of the same name"),
  jobs: z.array(ImportedJob).default([]),
  states: z
    .array(strictObject({ taskId: TaskId, state: strictObject(TaskState.shape) }))
    .default([])
    .describe("For jobs that set `reuseStates`"),
  downloads: z.array(strictObject({ url: z.string(), blob: BlobHash })).default([]),
  decisions: z
    .array(
      strictObject({
        taskId: TaskId,
        seedId: z.string(),
        agent: z.string().optional(),
        refiner: z.string().optional(),
        review: NewReview,
      }),
    )
    .default([])
    .describe("Labels for the episodes of findings that are already stored, or in this bundle"),
});
export type ImportBundle = z.infer<typeof ImportBundle>;

export const ImportReceipt = z.object({
  jobIds: z.array(z.string()),
  missingTasks: z.array(z.string()).describe("Named by the suite, and not imported yet"),
  unmatchedDecisions: z.array(z.int()).describe("Positions of the decisions that name no stored finding"),
});
export type ImportReceipt = z.infer<typeof ImportReceipt>;
