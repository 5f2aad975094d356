import { Episode, Purpose } from "@mishap/schemas/episodes/episode";
import { VerdictStatus } from "@mishap/schemas/episodes/verdict";
import { ModelRequest } from "@mishap/schemas/jobs/spending";
import { Analysis } from "@mishap/schemas/results/analysis";
import { CaseResult } from "@mishap/schemas/results/figures";
import { Finding, FindingGroup } from "@mishap/schemas/results/finding";
import { Seed } from "@mishap/schemas/tasks/seed";
import { Case } from "@mishap/schemas/tasks/suite";
import { JobTask } from "@mishap/schemas/tasks/task-state";
import { z } from "zod";
import { caseResults } from "../../jobs/figures/case-results.ts";
import { readOutcomes } from "../../jobs/figures/outcomes.ts";
import { NotFound } from "../../jobs/refusals.ts";
import { groupFindings } from "../../method/proof/rank-findings.ts";
import { slicePage } from "../../store/database/page.ts";
import { listEpisodes } from "../../store/episodes/episode-reads.ts";
import { readJobPlan, readJobStatus } from "../../store/jobs/job-reads.ts";
import { listJobTasks } from "../../store/jobs/task-states.ts";
import { listRequests } from "../../store/money/costs.ts";
import { findAnalysis } from "../../store/results/analyses.ts";
import { allFindings } from "../../store/results/findings.ts";
import { listRecords } from "../../store/results/list-records.ts";
import { findSeed } from "../../store/results/seeds.ts";
import { ById, Key, PageQuery, pageOf, type Routes } from "../route-parts.ts";

const EpisodeQuery = PageQuery.extend({
  purpose: Purpose.optional(),
  verdict: VerdictStatus.optional(),
  taskId: Key.optional(),
  seedId: Key.optional(),
  caseId: Key.optional(),
  playing: z.stringbool().optional().describe("Only those that have not ended"),
  abandoned: z.stringbool().optional().describe("List the interrupted attempts instead"),
});

/** The lists that belong to a job. */
export const resultRoutes: Routes = async (app, { db }) => {
  // An unknown job is a 404, not an empty list.
  app.addHook("preHandler", async (request) => void (await readJobStatus(db, ById.parse(request.params).id)));

  const paged = { params: ById, querystring: PageQuery };

  app.get(
    "/jobs/:id/episodes",
    {
      schema: {
        summary: "List a job's episodes",
        ...paged,
        querystring: EpisodeQuery,
        response: { 200: pageOf(Episode) },
      },
    },
    ({ params, query }) => listEpisodes(db, params.id, query),
  );

  app.get(
    "/jobs/:id/findings",
    { schema: { summary: "List a job's findings", ...paged, response: { 200: pageOf(Finding) } } },
    ({ params, query }) => listRecords(db, "findings", params.id, query),
  );

  app.get(
    "/jobs/:id/seeds",
    {
      schema: {
        summary: "List a job's seeds, with their iterations",
        ...paged,
        response: { 200: pageOf(Seed) },
      },
    },
    ({ params, query }) => listRecords(db, "seeds", params.id, query),
  );

  app.get(
    "/jobs/:id/seeds/:taskId/:seedId",
    {
      schema: {
        summary: "Read a seed",
        params: ById.extend({ taskId: Key, seedId: Key }),
        response: { 200: Seed },
      },
    },
    async ({ params }) => {
      const seed = await findSeed(db, { ...params, jobId: params.id });
      if (!seed)
        throw new NotFound(`Job ${params.id} has no seed ${params.seedId} for the task ${params.taskId}`);
      return seed;
    },
  );

  app.get(
    "/jobs/:id/tasks",
    {
      schema: {
        summary: "List a job's tasks, with their captured states",
        ...paged,
        response: { 200: pageOf(JobTask) },
      },
    },
    ({ params, query }) => listJobTasks(db, params.id, query),
  );

  app.get(
    "/jobs/:id/finding-groups",
    {
      schema: {
        summary: "List a job's findings, grouped and ranked",
        ...paged,
        response: { 200: pageOf(FindingGroup) },
      },
    },
    async ({ params, query }) => slicePage(groupFindings(await allFindings(db, params.id)), query),
  );

  app.get(
    "/jobs/:id/cases",
    { schema: { summary: "List the cases that a job runs", ...paged, response: { 200: pageOf(Case) } } },
    async ({ params, query }) => slicePage((await readJobPlan(db, params.id)).input.cases ?? [], query),
  );

  app.get(
    "/jobs/:id/case-results",
    {
      schema: {
        summary: "List how each agent fared on each case",
        ...paged,
        response: { 200: pageOf(CaseResult) },
      },
    },
    async ({ params, query }) =>
      slicePage(caseResults(await readJobPlan(db, params.id), await readOutcomes(db, params.id)), query),
  );

  app.get(
    "/jobs/:id/analysis",
    { schema: { summary: "Read the result of an analyze job", params: ById, response: { 200: Analysis } } },
    async ({ params }) => {
      const analysis = await findAnalysis(db, params.id);
      if (!analysis) throw new NotFound(`Job ${params.id} is not an analyze job that has succeeded`);
      return analysis;
    },
  );

  app.get(
    "/jobs/:id/requests",
    {
      schema: {
        summary: "List a job's model requests, with their costs",
        ...paged,
        response: { 200: pageOf(ModelRequest) },
      },
    },
    ({ params, query }) => listRequests(db, params.id, query),
  );
};
