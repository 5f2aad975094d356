import { randomUUID } from "node:crypto";
import type { Episode } from "@mishap/schemas/episodes/episode";
import { NewReview, Review } from "@mishap/schemas/episodes/review";
import { NotFound, refuse } from "../../jobs/refusals.ts";
import { normaliseReview } from "../../jobs/reviews/normalise-review.ts";
import type { Database } from "../../store/database/tables.ts";
import { findEpisode } from "../../store/episodes/episode-reads.ts";
import { addReview, listReviews } from "../../store/episodes/reviews.ts";
import { ById, pageOf, type Routes } from "../route-parts.ts";

export const reviewRoutes: Routes = async (app, { db }) => {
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
    async ({ params, body }, reply) => {
      const episode = await requireEpisode(db, params.id);
      if ((body.violationStep ?? 0) > episode.steps.length)
        refuse("violationStep", `the episode has ${episode.steps.length} steps`);
      const id = randomUUID();
      await addReview(db, id, episode.id, body);
      const stored = (await listReviews(db, [episode.id])).find((review) => review.id === id);
      if (!stored) throw new NotFound(`Episode ${params.id} has been deleted`);
      return reply.code(201).send(stored);
    },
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
    async ({ params }) => ({ items: (await requireEpisode(db, params.id)).reviews, next: null }),
  );
};

async function requireEpisode(db: Database, id: string): Promise<Episode> {
  const episode = await findEpisode(db, id);
  if (!episode) throw new NotFound(`There is no episode ${id}`);
  return episode;
}
