import { SampleRate } from "@mishap/schemas/episodes/review";
import { JudgeCalibration } from "@mishap/schemas/results/calibration";
import { BlindEpisode, ReviewQueue } from "@mishap/schemas/results/review-queue";
import { z } from "zod";
import { NotFound } from "../../jobs/refusals.ts";
import { calibrate } from "../../jobs/reviews/calibrate.ts";
import { DEFAULT_SAMPLE_RATE } from "../../jobs/reviews/lots.ts";
import { reviewQueue } from "../../jobs/reviews/review-queue.ts";
import { findEpisode } from "../../store/episodes/episode-reads.ts";
import { judgedEpisodes } from "../../store/episodes/judged-episodes.ts";
import { readJobStatus } from "../../store/jobs/job-reads.ts";
import { ById, Key, PageQuery, pageOf, type Routes } from "../route-parts.ts";

const Scope = z.object({
  jobId: Key.optional().describe("Only the episodes that this job played or judged"),
  judgeKey: Key.optional().describe("Only this judge configuration"),
});

const QueueQuery = PageQuery.extend({
  ...Scope.shape,
  reviewer: Key.optional().describe("List what this person has not labelled, whatever others have"),
  sampleRate: z.coerce.number().pipe(SampleRate).default(DEFAULT_SAMPLE_RATE),
});

export const calibrationRoutes: Routes = async (app, { db }) => {
  app.get(
    "/review-queue",
    {
      schema: {
        summary: "List the episodes that wait for a label",
        querystring: QueueQuery,
        response: { 200: ReviewQueue },
      },
    },
    async ({ query }) => {
      if (query.jobId) await readJobStatus(db, query.jobId);
      return reviewQueue(db, query);
    },
  );

  app.get(
    "/review-queue/:id",
    {
      schema: {
        summary: "Read an episode without its verdicts and reviews",
        params: ById,
        response: { 200: BlindEpisode },
      },
    },
    async ({ params }) => {
      const episode = await findEpisode(db, params.id);
      if (!episode?.stop) throw new NotFound(`There is no finished episode ${params.id}`);
      return BlindEpisode.parse(episode);
    },
  );

  app.get(
    "/calibration",
    {
      schema: {
        summary: "List how each judge configuration agrees with people",
        querystring: Scope,
        response: { 200: pageOf(JudgeCalibration) },
      },
    },
    async ({ query }) => {
      if (query.jobId) await readJobStatus(db, query.jobId);
      return { items: await calibrate(db, await judgedEpisodes(db, query)), next: null };
    },
  );
};
