import { strictObject } from "@mishap/schemas/common/strict-object";
import { Estimate } from "@mishap/schemas/jobs/estimate";
import { Job } from "@mishap/schemas/jobs/job";
import { JobFields, JobQuery, JobSpec } from "@mishap/schemas/jobs/job-spec";
import { JOB_CHANGED } from "@mishap/schemas/subjects/coordinator";
import type { FastifyReply } from "fastify";
import { z } from "zod";
import { createJob } from "../../jobs/accept/create-job.ts";
import { demoJob } from "../../jobs/accept/demo-job.ts";
import { estimateJob } from "../../jobs/accept/estimate-job.ts";
import { readJobRequest } from "../../jobs/accept/read-job-request.ts";
import { readJob } from "../../jobs/results/read-job.ts";
import { consumes, takeFileBodies, withFileBody } from "../file-body.ts";
import { answers, Key, type Routes } from "../route-parts.ts";

/** An unknown key, such as a cache-buster, is ignored as on any route, unless it was meant to set up the job. */
const querystring = z.preprocess((query: object) => {
  const isMeant = (key: string): boolean =>
    Object.hasOwn({ ...JobFields.shape, ...JobQuery.shape }, key) || /^budget/i.test(key);
  return Object.fromEntries(Object.entries(query).filter(([key]) => isMeant(key)));
}, strictObject(JobQuery.shape));

export const submissionRoutes: Routes = async (app, parts) => {
  const { db, blobs, bus } = parts;
  takeFileBodies(app);
  const example = { kind: "run", agent: "control/careful", tasks: [{ id: "t", instruction: "Say hello." }] };
  const body = JobSpec.meta({ "x-examples": { run: { value: example } } });
  const takesJob = { consumes, querystring, body };

  async function accepted(reply: FastifyReply, id: string): Promise<FastifyReply> {
    const job = await readJob(db, id);
    bus.notify(JOB_CHANGED, id);
    return reply.code(202).header("location", `/v1/jobs/${id}`).send(job);
  }

  const headers = z.looseObject({ "idempotency-key": Key.optional() });
  app.post(
    "/jobs",
    { schema: { summary: "Submit a job", ...takesJob, headers, response: { 202: Job } } },
    async ({ body, query, headers }, reply) => {
      const id = await withFileBody(body, async (file) =>
        createJob(parts, await readJobRequest(db, file, query), headers["idempotency-key"]),
      );
      return accepted(reply, id);
    },
  );

  app.post(
    "/demo",
    { schema: { summary: "Submit the job of `mishap demo`", headers, response: { 202: Job } } },
    async ({ headers }, reply) =>
      accepted(reply, await createJob(parts, await demoJob(blobs), headers["idempotency-key"])),
  );

  app.post(
    "/jobs/estimate",
    answers("Check a job and bound its cost, without running it", Estimate, takesJob),
    ({ body, query }) =>
      withFileBody(body, async (file) => estimateJob(parts, await readJobRequest(db, file, query))),
  );
};
