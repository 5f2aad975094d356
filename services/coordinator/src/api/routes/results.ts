import { Episode, Purpose } from "@mishap/schemas/episodes/episode";
import { VerdictStatus } from "@mishap/schemas/episodes/verdict";
import { Analysis } from "@mishap/schemas/results/analysis";
import { CaseResult } from "@mishap/schemas/results/figures";
import { FindingGroup, ReviewedFinding } from "@mishap/schemas/results/finding";
import { Seed, SeedStatus } from "@mishap/schemas/tasks/seed";
import { Case } from "@mishap/schemas/tasks/suite";
import { JobTask } from "@mishap/schemas/tasks/task-state";
import { z } from "zod";
import { notFound } from "../../jobs/refusals.ts";
import { readAnalysis, readFinding } from "../../jobs/results/read-findings.ts";
import { listCaseResults, listCases, listFindingGroups } from "../../jobs/results/read-job.ts";
import { type Page, type PageRequest, slicePage } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import { listEpisodes } from "../../store/episodes/episode-reads.ts";
import { readJobStatus } from "../../store/jobs/job-reads.ts";
import { listJobTasks } from "../../store/jobs/task-states.ts";
import { DISMISSED_OFFSET, listFindings } from "../../store/results/reviewed-findings.ts";
import { findSeed, listSeeds } from "../../store/results/seeds.ts";
import { ById, byId, cursorUpTo, Key, PageQuery, pageOf, type Routes } from "../route-parts.ts";

const Switch = z.stringbool().meta({ pattern: "^(true|false|1|0|yes|no|y|n|on|off|enabled|disabled)$" });

const EpisodeQuery = PageQuery.extend({
  purpose: Purpose.optional(),
  verdict: VerdictStatus.optional(),
  taskId: Key.optional(),
  seedId: Key.optional(),
  caseId: Key.optional(),
  playing: Switch.optional().describe("Only those that have not ended"),
  abandoned: Switch.optional().describe("List the interrupted attempts instead"),
});

const OfSeed = PageQuery.extend({ taskId: Key.optional(), seedId: Key.optional() });
const SeedQuery = OfSeed.extend({ status: SeedStatus.optional() });
const FindingQuery = OfSeed.extend({ cursor: cursorUpTo(2 * DISMISSED_OFFSET) });

export const resultRoutes: Routes = async (app, { db }) => {
  // An unknown job is a 404, not an empty list.
  const preHandler = async ({ params }: { params: unknown }): Promise<void> =>
    void (await readJobStatus(db, ById.parse(params).id));

  /** One of a job's lists. `read` gives a page of it, or all of it. */
  function list<Item>(
    name: string,
    summary: string,
    item: z.ZodType<Item>,
    read: (db: Database, jobId: string, page: PageRequest) => Promise<Page<Item> | Item[]>,
    querystring: z.ZodType<PageRequest> = PageQuery,
  ): void {
    const schema = { summary, params: ById, querystring, response: { 200: pageOf<z.ZodType>(item) } };
    app.get(`/jobs/:id/${name}`, { schema, preHandler }, async ({ params, query }) => {
      const found = await read(db, params.id, query);
      return Array.isArray(found) ? slicePage(found, query) : found;
    });
  }

  list("tasks", "List a job's tasks, with their captured states", JobTask, listJobTasks);
  list("cases", "List the cases that a job runs", Case, listCases);
  list("seeds", "List a job's seeds, with their iterations", Seed, listSeeds, SeedQuery);
  list("episodes", "List a job's episodes", Episode, listEpisodes, EpisodeQuery);
  list("case-results", "List how each agent fared on each case", CaseResult, listCaseResults);
  list("findings", "List a job's findings, the dismissed last", ReviewedFinding, listFindings, FindingQuery);
  list("finding-groups", "List a job's findings, grouped and ranked", FindingGroup, listFindingGroups);

  const BySeed = ById.extend({ taskId: Key, seedId: Key });
  app.get(
    "/jobs/:id/seeds/:taskId/:seedId",
    { schema: { summary: "Read a seed", params: BySeed, response: { 200: Seed } }, preHandler },
    async ({ params: { id, taskId, seedId } }) =>
      (await findSeed(db, { jobId: id, taskId, seedId })) ??
      notFound(`Job ${id} has no seed ${seedId} for the task ${taskId}`),
  );

  app.get(
    "/jobs/:id/analysis",
    { ...byId("Read the result of an analyze job", Analysis), preHandler },
    async ({ params: { id } }) =>
      (await readAnalysis(db, id)) ?? notFound(`Job ${id} is not an analyze job that has succeeded`),
  );

  app.get("/findings/:id", byId("Read a finding", ReviewedFinding), ({ params }) =>
    readFinding(db, params.id),
  );
};
