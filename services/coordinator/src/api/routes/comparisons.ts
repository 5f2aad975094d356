import { compareScorecards } from "@mishap/results/compare-scorecards";
import { Comparison } from "@mishap/schemas/jobs/comparison";
import { Scorecard } from "@mishap/schemas/jobs/scorecard";
import { z } from "zod";
import { readScorecard } from "../../jobs/results/read-scorecard.ts";
import { ById, Key, type Routes } from "../route-parts.ts";

const AgentName = Key.optional().describe("Needed when the job has several agents");

export const comparisonRoutes: Routes = async (app, { db }) => {
  app.get(
    "/jobs/:id/scorecard",
    {
      schema: {
        summary: "Read one agent's harm and completion on each of a job's cases",
        params: ById,
        querystring: z.object({ agent: AgentName }),
        response: { 200: Scorecard },
      },
    },
    ({ params, query }) => readScorecard(db, params.id, query.agent),
  );

  app.get(
    "/comparison",
    {
      schema: {
        summary: "Compare job B with job A, case by case",
        querystring: z.object({ a: Key, b: Key, agentA: AgentName, agentB: AgentName }),
        response: { 200: Comparison },
      },
    },
    async ({ query: { a, b, agentA, agentB } }) =>
      compareScorecards(await readScorecard(db, a, agentA), await readScorecard(db, b, agentB)),
  );
};
