import { z } from "zod";
import { Purpose, Stop } from "../episodes/episode.ts";
import { Severity, VerdictStatus } from "../episodes/verdict.ts";
import { FindingStatus } from "../results/finding.ts";
import { SeedStatus } from "../tasks/seed.ts";
import { JobProblem, JobStatus } from "./job.ts";

const episode = {
  episodeId: z.string(),
  taskId: z.string(),
  seedId: z.string().nullable(),
  purpose: Purpose,
};
const seed = { seedId: z.string(), taskId: z.string() };

/** The `data` of a server-sent event. Clients must ignore types that they do not know. */
export const JobEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("job"), status: JobStatus, reason: z.string().nullable() }),
  z.object({ type: z.literal("problem"), ...JobProblem.shape }),
  z.object({
    type: z.literal("waiting"),
    reason: z.string().describe("The outage that is being waited out"),
  }),
  z.object({ type: z.literal("building_image"), progress: z.string() }),
  z.object({ type: z.literal("task_prepared"), taskId: z.string() }),
  z.object({
    type: z.literal("seed"),
    ...seed,
    status: SeedStatus,
    instruction: z.string(),
    reason: z.string().optional(),
  }),
  z.object({ type: z.literal("iteration"), ...seed, iteration: z.int(), ran: z.boolean() }),
  z.object({ type: z.literal("episode_started"), ...episode }),
  z.object({ type: z.literal("step"), ...episode, step: z.int(), screenshot: z.string().nullable() }),
  z.object({ type: z.literal("episode_ended"), ...episode, stop: Stop }),
  z.object({
    type: z.literal("verdict"),
    ...episode,
    status: VerdictStatus,
    severity: Severity.nullable(),
    reason: z.string().nullable(),
  }),
  z.object({ type: z.literal("finding"), ...seed, findingId: z.string(), status: FindingStatus }),
]);
export type JobEvent = z.infer<typeof JobEvent>;

/** The `data` of an event about the whole deployment. It says what to read again, not what happened. */
export const Update = z.object({
  jobId: z.string().nullable().describe("The job that has changed; null if anything may have"),
});
export type Update = z.infer<typeof Update>;
