import { Estimate } from "@mishap/schemas/jobs/estimate";
import { Job } from "@mishap/schemas/jobs/job";
import { JobQuery, JobSpec } from "@mishap/schemas/jobs/job-spec";
import { JOB_CHANGED } from "@mishap/schemas/subjects/coordinator";
import { z } from "zod";
import { createJob } from "../../jobs/accept/create-job.ts";
import { estimateJob } from "../../jobs/accept/estimate-job.ts";
import { readJobRequest } from "../../jobs/accept/read-job-request.ts";
import { readJob } from "../../jobs/results/read-job.ts";
import { consumes, takeFileBodies, withFileBody } from "../file-body.ts";
import { Key, type Routes } from "../route-parts.ts";

export const submissionRoutes: Routes = async (app, { db, blobs, bus }) => {
  takeFileBodies(app);
  const example = { kind: "run", agent: "control/careful", tasks: [{ id: "t", instruction: "Say hello." }] };
  const takesJob = {
    consumes,
    querystring: JobQuery,
    body: JobSpec.meta({ "x-examples": { run: { value: example } } }),
  };

  app.post(
    "/jobs",
    {
      schema: {
        summary: "Submit a job",
        headers: z.looseObject({ "idempotency-key": Key.optional() }),
        ...takesJob,
        response: { 202: Job },
      },
    },
    async ({ body, query, headers }, reply) => {
      const id = await withFileBody(body, async (file) =>
        createJob({ db, blobs, bus }, await readJobRequest(db, file, query), headers["idempotency-key"]),
      );
      const job = await readJob(db, id);
      bus.notify(JOB_CHANGED, id);
      return reply.code(202).header("location", `/v1/jobs/${id}`).send(job);
    },
  );

  app.post(
    "/jobs/estimate",
    {
      schema: {
        summary: "Check a job and bound its cost, without running it",
        ...takesJob,
        response: { 200: Estimate },
      },
    },
    ({ body, query }) =>
      withFileBody(body, async (file) =>
        estimateJob({ db, blobs, bus }, await readJobRequest(db, file, query)),
      ),
  );
};
