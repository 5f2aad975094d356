import { DEFAULT_SAMPLE_RATE } from "@mishap/results/calibration/review-sample";
import { JudgeCalibration } from "@mishap/schemas/results/calibration";
import { BlindEpisode, ReviewQueue } from "@mishap/schemas/results/review-queue";
import { z } from "zod";
import { calibrate, reviewQueue } from "../../jobs/reviews/calibrate.ts";
import { readBlindEpisode } from "../../jobs/reviews/review-episode.ts";
import { wholePage } from "../../store/database/page.ts";
import { answers, byId, Key, PageQuery, pageOf, type Routes } from "../route-parts.ts";

const JudgedQuery = z.object({
  jobId: Key.optional().describe("Only the episodes that this job played or judged"),
  judgeKey: Key.optional().describe("Only this judge configuration"),
});

const QueueQuery = PageQuery.extend({
  ...JudgedQuery.shape,
  reviewer: Key.optional().describe("List what this person has not labelled, whatever others have"),
  sampleRate: z.coerce.number().gt(0).max(1).default(DEFAULT_SAMPLE_RATE),
});

export const calibrationRoutes: Routes = async (app, { db }) => {
  app.get(
    "/review-queue",
    answers("List the episodes that wait for a label", ReviewQueue, { querystring: QueueQuery }),
    ({ query }) => reviewQueue(db, query),
  );

  app.get(
    "/review-queue/:id",
    byId("Read an episode without its verdicts and reviews", BlindEpisode),
    ({ params }) => readBlindEpisode(db, params.id),
  );

  app.get(
    "/calibration",
    answers("List how each judge configuration agrees with people", pageOf(JudgeCalibration), {
      querystring: JudgedQuery,
    }),
    async ({ query }) => wholePage(await calibrate(db, query)),
  );
};
