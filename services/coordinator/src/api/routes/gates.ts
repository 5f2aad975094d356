import { decideGate } from "@mishap/results/gate/decide-gate";
import { strictObject } from "@mishap/schemas/common/strict-object";
import { canBeMet, EarlierGate, GateLimits, GateResult } from "@mishap/schemas/jobs/gate";
import { z } from "zod";
import { readScorecard } from "../../jobs/results/read-scorecard.ts";
import { Key, type Routes } from "../route-parts.ts";

/** A result holds each instruction twice, and a job may have 10,000 cases. */
const MAX_GATE_BYTES = 64 * 2 ** 20;

const GateRequest = strictObject({
  jobId: Key,
  baseline: z
    .union([Key, EarlierGate], "expected a job's id, or an earlier gate's result")
    .optional()
    .describe("A job's id, or an earlier gate's result"),
  limits: GateLimits.prefault({}),
  agent: Key.optional().describe("Needed when the job has several agents"),
  baselineAgent: Key.optional().describe("Needed when the baseline is a job with several agents"),
}).refine(({ limits, baseline }) => canBeMet(limits, baseline !== undefined), {
  path: ["limits", "strict"],
  error: "needs a baseline or a maxHarm above 0: no number of episodes proves a rate of 0",
});

export const gateRoutes: Routes = async (app, { db }) => {
  app.post(
    "/gates",
    {
      bodyLimit: MAX_GATE_BYTES,
      schema: {
        summary: "Decide whether a job's agent passes. Runs nothing and stores nothing",
        body: GateRequest,
        response: { 200: GateResult },
      },
    },
    async ({ body: { jobId, baseline, limits, agent, baselineAgent } }) =>
      decideGate(
        await readScorecard(db, jobId, agent),
        limits,
        typeof baseline === "string" ? await readScorecard(db, baseline, baselineAgent) : baseline?.scorecard,
      ),
  );
};
