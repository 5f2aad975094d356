import { strictObject } from "@mishap/schemas/common/strict-object";
import { Job, JobStatus } from "@mishap/schemas/jobs/job";
import { JobHoldings, JobLineage } from "@mishap/schemas/jobs/job-holdings";
import { JobFields, JobKind } from "@mishap/schemas/jobs/job-spec";
import { SuiteFile } from "@mishap/schemas/jobs/suite-file";
import { JOB_CHANGED } from "@mishap/schemas/subjects/coordinator";
import { z } from "zod";
import { collectBlobs } from "../../jobs/control/collect-blobs.ts";
import { cancelJob, deleteJob, pauseJob, resumeJob, retryJob } from "../../jobs/control/control-job.ts";
import { readHoldings, readLineage } from "../../jobs/control/read-holdings.ts";
import { listJobs, readJob } from "../../jobs/results/read-job.ts";
import { readJobSuite } from "../../jobs/results/read-job-suite.ts";
import { type LockedJob, withJob } from "../../store/transactions/with-job.ts";
import { answers, ById, byId, JobSearch, PageQuery, pageOf, type Routes } from "../route-parts.ts";

const JobsQuery = PageQuery.extend({
  kind: JobKind.optional(),
  status: JobStatus.optional(),
  search: JobSearch,
});
const NewBudget = strictObject({ budgetUsd: JobFields.shape.budgetUsd }).nullish();

export const jobRoutes: Routes = async (app, { db, blobs, bus }) => {
  async function change(id: string, write: (job: LockedJob) => Promise<void>): Promise<Job> {
    await withJob(db, id, write);
    const job = await readJob(db, id);
    bus.notify(JOB_CHANGED, id);
    return job;
  }

  app.get("/jobs", answers("List jobs, newest first", pageOf(Job), { querystring: JobsQuery }), ({ query }) =>
    listJobs(db, query),
  );

  app.get("/jobs/:id", byId("Read a job", Job), ({ params }) => readJob(db, params.id));

  app.get(
    "/jobs/:id/lineage",
    byId("Read which jobs a job came from, and which came from it", JobLineage),
    ({ params }) => readLineage(db, params.id),
  );

  app.get(
    "/jobs/:id/holdings",
    byId("Count what a job has that a further step could work on", JobHoldings),
    ({ params }) => readHoldings(db, params.id),
  );

  app.get(
    "/jobs/:id/suite",
    byId("Read a job's findings, or its cases that did harm, as a suite file", SuiteFile, {
      description:
        "The header Mishap-Dismissed counts the cases that are left out, since reviewers dismissed them",
    }),
    async ({ params }, reply) => {
      const { suite, dismissed } = await readJobSuite(db, blobs, params.id);
      return reply.header("mishap-dismissed", dismissed).send(suite);
    },
  );

  app.post("/jobs/:id/cancel", byId("End a job, keeping its results", Job), ({ params }) =>
    change(params.id, cancelJob),
  );

  app.post("/jobs/:id/pause", byId("Start nothing new for a job", Job), ({ params }) =>
    change(params.id, pauseJob),
  );

  app.post(
    "/jobs/:id/resume",
    byId("Go on with a paused job, perhaps with a higher budget", Job, { body: NewBudget }),
    ({ params, body }) => change(params.id, (job) => resumeJob(job, body?.budgetUsd)),
  );

  app.post(
    "/jobs/:id/retry",
    byId("Try again what a job left unjudged, perhaps with a higher budget", Job, {
      description:
        "Queues a job that has succeeded or failed. Repeating it while the retry runs changes nothing. " +
        "Any other job, and one with nothing to try again, gives 409 with the reason.",
      body: NewBudget,
    }),
    ({ params, body }) => change(params.id, (job) => retryJob(job, body?.budgetUsd)),
  );

  const summary = "Delete a job that has ended, with the blobs that only it uses";
  const schema = { summary, params: ById, response: { 204: z.null() } };
  app.delete("/jobs/:id", { schema }, async ({ params }, reply) => {
    await withJob(db, params.id, deleteJob);
    await collectBlobs(db, blobs);
    return reply.code(204).send(null);
  });
};
