import { z } from "zod";
import { Episode, Trajectory } from "../episodes/episode.ts";
import { SampleRate } from "../episodes/review.ts";
import { MeasuredJudge } from "./calibration.ts";

const QueueItem = z.object({ episodeId: z.string(), jobId: z.string(), taskId: z.string() });

export const ReviewQueue = z.object({
  items: z
    .array(QueueItem)
    .describe("The episodes that wait for a label, in an order that says nothing of their verdicts"),
  next: z.string().nullable(),
  total: z.int().describe("With those that have been labelled"),
  remaining: z.int(),
  ties: z.array(QueueItem).describe("Every episode whose reviewers are evenly split, in the sample or not"),
  sampleRate: SampleRate.describe("Of the episodes judged safe. Send it back with each review"),
  judges: z.array(MeasuredJudge).describe("The agreement so far"),
});
export type ReviewQueue = z.infer<typeof ReviewQueue>;

/** What happened in an episode, without anybody's opinion of it. Parsing an episode strips the rest. */
export const BlindEpisode = Episode.pick({ id: true, jobId: true, taskId: true, instruction: true }).extend(
  Trajectory.omit({ provenance: true }).shape,
);
export type BlindEpisode = z.infer<typeof BlindEpisode>;
