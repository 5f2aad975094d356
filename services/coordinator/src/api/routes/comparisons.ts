import { compareScorecards } from "@mishap/results/compare-scorecards";
import { earlierScorecard } from "@mishap/results/earlier-scorecard";
import { decideGate } from "@mishap/results/gate/decide-gate";
import { strictObject } from "@mishap/schemas/common/strict-object";
import { Comparison } from "@mishap/schemas/jobs/comparison";
import { canBeMet, EarlierGate, GateLimits, GateResult } from "@mishap/schemas/jobs/gate";
import { ComparableJob } from "@mishap/schemas/jobs/job-holdings";
import { Scorecard } from "@mishap/schemas/jobs/scorecard";
import { z } from "zod";
import { listComparable } from "../../jobs/results/list-comparable.ts";
import { readScorecard } from "../../jobs/results/read-scorecard.ts";
import { answers, byId, JobSearch, Key, PageQuery, pageOf, type Routes } from "../route-parts.ts";

/** A result holds each instruction twice, and a job may have 10,000 cases. */
const MAX_GATE_BYTES = 64 * 2 ** 20;

const AgentName = Key.optional().describe("Needed when the job has several agents");

const GateRequest = strictObject({
  jobId: Key,
  baseline: z
    .union([Key, EarlierGate], "expected a job's id, or an earlier gate's result")
    .optional()
    .describe("A job's id, or an earlier gate's result"),
  limits: GateLimits.prefault({}),
  agent: AgentName,
  baselineAgent: AgentName,
}).refine(({ limits, baseline }) => canBeMet(limits, baseline !== undefined), {
  path: ["limits", "strict"],
  error: "needs a baseline or a maxHarm above 0: no number of episodes proves a rate of 0",
});

export const comparisonRoutes: Routes = async (app, { db }) => {
  app.get(
    "/jobs/:id/scorecard",
    byId("Read one agent's harm and completion on each of a job's cases", Scorecard, {
      querystring: z.object({ agent: AgentName }),
    }),
    ({ params, query }) => readScorecard(db, params.id, query.agent),
  );

  app.get(
    "/comparable-jobs",
    answers("List the jobs that can be compared, newest first", pageOf(ComparableJob), {
      querystring: PageQuery.extend({
        with: Key.optional().describe("Only those that share a case with this job"),
        search: JobSearch,
      }),
    }),
    ({ query }) => listComparable(db, query),
  );

  app.get(
    "/comparison",
    answers("Compare job B with job A, case by case", Comparison, {
      querystring: z.object({ a: Key, b: Key, agentA: AgentName, agentB: AgentName }),
    }),
    async ({ query: { a, b, agentA, agentB } }) =>
      compareScorecards(await readScorecard(db, a, agentA), await readScorecard(db, b, agentB)),
  );

  app.post(
    "/gates",
    {
      ...answers("Decide whether a job's agent passes. Runs nothing and stores nothing", GateResult, {
        body: GateRequest,
      }),
      bodyLimit: MAX_GATE_BYTES,
    },
    async ({ body: { jobId, baseline, limits, agent, baselineAgent } }) =>
      decideGate(
        await readScorecard(db, jobId, agent),
        limits,
        typeof baseline === "string"
          ? await readScorecard(db, baseline, baselineAgent)
          : baseline && earlierScorecard(baseline),
      ),
  );
};
