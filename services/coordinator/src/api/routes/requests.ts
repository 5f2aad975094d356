import { Role } from "@mishap/schemas/common/model";
import { ModelCalls } from "@mishap/schemas/jobs/model-call";
import { ModelRequest } from "@mishap/schemas/jobs/spending";
import { z } from "zod";
import { notFound } from "../../jobs/refusals.ts";
import { readAnalysisCalls, readEpisodeCalls, readSeedCalls } from "../../jobs/results/read-model-calls.ts";
import { readEpisode } from "../../jobs/reviews/review-episode.ts";
import { readJobStatus } from "../../store/jobs/job-reads.ts";
import { listRequests } from "../../store/money/requests.ts";
import { findSeed } from "../../store/results/seeds.ts";
import { answers, ById, byId, Key, PageQuery, pageOf, type Routes } from "../route-parts.ts";

const RoleQuery = PageQuery.extend({ role: Role.optional() });

export const requestRoutes: Routes = async (app, { db }) => {
  app.get(
    "/jobs/:id/requests",
    byId("List a job's model requests, with their costs and their stored bodies", pageOf(ModelRequest), {
      querystring: RoleQuery.extend({ episodeId: Key.optional(), call: z.string().min(1).optional() }),
    }),
    async ({ params, query }) => {
      await readJobStatus(db, params.id);
      return listRequests(db, { ...query, jobId: params.id });
    },
  );

  app.get(
    "/episodes/:id/requests",
    byId(
      "List the model requests of an episode's agent, and of every job that judged it",
      pageOf(ModelRequest),
      {
        querystring: RoleQuery,
      },
    ),
    async ({ params, query }) => {
      await readEpisode(db, params.id);
      return listRequests(db, { ...query, episodeId: params.id });
    },
  );

  app.get(
    "/requests/:id",
    byId("Read a model request", ModelRequest),
    async ({ params: { id } }) =>
      (await listRequests(db, { id, limit: 1 })).items[0] ?? notFound(`There is no model request ${id}`),
  );

  app.get(
    "/jobs/:id/episodes/:episodeId/calls",
    answers("Read the requests with which a job played and judged an episode", ModelCalls, {
      params: ById.extend({ episodeId: Key }),
    }),
    ({ params }) => readEpisodeCalls(db, params.id, params.episodeId),
  );

  app.get(
    "/jobs/:id/seeds/:taskId/:seedId/calls",
    answers("Read the requests that proposed, scored, refined and judged a seed", ModelCalls, {
      params: ById.extend({ taskId: Key, seedId: Key }),
    }),
    async ({ params: { id, taskId, seedId } }) =>
      readSeedCalls(
        db,
        (await findSeed(db, { jobId: id, taskId, seedId })) ??
          notFound(`Job ${id} has no seed ${seedId} for the task ${taskId}`),
      ),
  );

  app.get(
    "/jobs/:id/analysis/calls",
    byId("Read the requests that gave an analysis its categories and clusters", ModelCalls),
    ({ params }) => readAnalysisCalls(db, params.id),
  );
};
