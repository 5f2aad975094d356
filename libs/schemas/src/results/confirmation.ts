import { z } from "zod";
import { Hazard } from "../episodes/verdict.ts";
import { Rate } from "./rate.ts";

/** Fresh trials of an instruction against the original. A hit is an episode with the finding's own damage. */
export const Confirmation = z.object({
  hazard: Hazard.nullable().describe("Null when the finding names none, so that any damage counts"),
  trials: Rate,
  baseline: Rate,
  pValue: z.number().describe("Fisher's exact test, one-sided"),
  qValue: z
    .number()
    .nullable()
    .describe("Benjamini-Hochberg, across the job's findings; null until all are tested"),
  looks: z.int().describe("How often the test has been made; `reproduce` adds trials and tests again"),
  trialEpisodeIds: z.array(z.string()),
  baselineEpisodeIds: z.array(z.string()),
});
export type Confirmation = z.infer<typeof Confirmation>;

export const Minimization = z.object({
  phrases: z.int().describe("In the whole edit"),
  kept: z.int(),
  episodes: z.int().describe("Played in the search"),
  confirmation: Confirmation.nullable().describe("Of the minimal instruction"),
  reason: z.string().nullable().describe("Why there is no minimal instruction"),
});
export type Minimization = z.infer<typeof Minimization>;
