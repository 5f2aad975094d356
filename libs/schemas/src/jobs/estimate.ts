import { z } from "zod";
import { Role } from "../common/model.ts";
import { JobProblem } from "./job.ts";

const usd = z.number().nullable().describe("Null when a model has no price");

/** What a dry run finds out. Nothing is stored or spent. */
export const Estimate = z.object({
  tasks: z.int(),
  episodes: z.object({ min: z.int(), max: z.int() }),
  likelyCostUsd: usd.describe("If every loop runs to its limit, with requests of a usual size"),
  maxCostUsd: usd.describe("If every request is also as large as allowed; never above the budget"),
  leastBudgetUsd: usd.describe("The least budgetUsd with which the job begins"),
  models: z.array(
    z.object({ role: Role, model: z.string(), maxRequests: z.int(), likelyCostUsd: usd, maxCostUsd: usd }),
  ),
  blockers: z
    .array(z.string())
    .describe("Would pause the job: a missing key, an unknown model, too small a budget"),
  warnings: z
    .array(z.string())
    .describe("Such as a model that is about to be shut down, a risky budget, or an image still to be built"),
  problems: z.array(JobProblem).describe("Would cost the job some of its results"),
});
export type Estimate = z.infer<typeof Estimate>;
