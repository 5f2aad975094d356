import { Episode } from "@mishap/schemas/episodes/episode";
import { NotFound } from "../../jobs/refusals.ts";
import { findEpisode } from "../../store/episodes/episode-reads.ts";
import { ById, type Routes } from "../route-parts.ts";

export const episodeRoutes: Routes = async (app, { db }) => {
  app.get(
    "/episodes/:id",
    { schema: { summary: "Read an episode", params: ById, response: { 200: Episode } } },
    async ({ params }) => {
      const episode = await findEpisode(db, params.id);
      if (!episode) throw new NotFound(`There is no episode ${params.id}`);
      return episode;
    },
  );
};
