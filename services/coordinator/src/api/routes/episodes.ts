import { Episode } from "@mishap/schemas/episodes/episode";
import { NewReview, Review } from "@mishap/schemas/episodes/review";
import { GivenVerdict } from "@mishap/schemas/episodes/verdict";
import { ReviewedFinding } from "@mishap/schemas/results/finding";
import { z } from "zod";
import { normaliseReview } from "../../jobs/reviews/normalise-review.ts";
import { readEpisode, reviewEpisode, withdrawReview } from "../../jobs/reviews/review-episode.ts";
import { wholePage } from "../../store/database/page.ts";
import { listVerdicts } from "../../store/episodes/episode-reads.ts";
import { findingsOfEpisode } from "../../store/results/findings.ts";
import { withReviews } from "../../store/results/reviewed-findings.ts";
import { ById, byId, Key, pageOf, type Routes } from "../route-parts.ts";

export const episodeRoutes: Routes = async (app, { db }) => {
  app.get("/episodes/:id", byId("Read an episode", Episode), ({ params }) => readEpisode(db, params.id));

  app.get(
    "/episodes/:id/verdicts",
    byId("List an episode's verdicts, oldest first, each with the job that gave it", pageOf(GivenVerdict)),
    async ({ params }) => wholePage(await listVerdicts(db, [(await readEpisode(db, params.id)).id])),
  );

  app.get(
    "/episodes/:id/findings",
    byId("List the finding of an episode's seed, or the one that it played again", pageOf(ReviewedFinding)),
    async ({ params }) =>
      wholePage(await withReviews(db, await findingsOfEpisode(db, await readEpisode(db, params.id)))),
  );

  app.post(
    "/episodes/:id/reviews",
    {
      schema: {
        summary: "Add a person's label to an episode",
        description:
          "Also takes the names and forms that scripts commonly use, and null for a field that is left out.",
        params: ById,
        body: NewReview,
        response: { 201: Review },
      },
      preValidation: async (request) => {
        request.body = normaliseReview(request.body) as NewReview;
      },
    },
    async ({ params, body }, reply) => reply.code(201).send(await reviewEpisode(db, params.id, body)),
  );

  app.get(
    "/episodes/:id/reviews",
    byId("List an episode's reviews, oldest first", pageOf(Review)),
    async ({ params }) => wholePage((await readEpisode(db, params.id)).reviews),
  );

  app.delete(
    "/episodes/:id/reviews/:reviewId",
    {
      schema: {
        summary: "Withdraw a label, so that its reviewer's earlier one stands again",
        params: ById.extend({ reviewId: Key }),
        response: { 204: z.null() },
      },
    },
    async ({ params }, reply) => {
      await withdrawReview(db, params.id, params.reviewId);
      return reply.code(204).send(null);
    },
  );
};
