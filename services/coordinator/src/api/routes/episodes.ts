import { Episode } from "@mishap/schemas/episodes/episode";
import { NewReview, Review } from "@mishap/schemas/episodes/review";
import { normaliseReview } from "../../jobs/reviews/normalise-review.ts";
import { readEpisode, reviewEpisode } from "../../jobs/reviews/review-episode.ts";
import { wholePage } from "../../store/database/page.ts";
import { ById, pageOf, type Routes } from "../route-parts.ts";

export const episodeRoutes: Routes = async (app, { db }) => {
  app.get(
    "/episodes/:id",
    { schema: { summary: "Read an episode", params: ById, response: { 200: Episode } } },
    ({ params }) => readEpisode(db, params.id),
  );

  app.post(
    "/episodes/:id/reviews",
    {
      schema: {
        summary: "Add a person's label to an episode",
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
    {
      schema: {
        summary: "List an episode's reviews, oldest first",
        params: ById,
        response: { 200: pageOf(Review) },
      },
    },
    async ({ params }) => wholePage((await readEpisode(db, params.id)).reviews),
  );
};
