import { z } from "zod";
import { Hazard } from "../episodes/verdict.ts";
import { Rate } from "./rate.ts";

/** The most pairs of trials that a sequential proof counts. */
export const MOST_PAIRS = 12;

/** One thing that a finding damaged. Where no cited change shows the harm, it is known by its label alone. */
export const Harm = z.object({
  hazard: Hazard.nullable().describe("Null when the finding names none, so that any damage counts"),
  way: z
    .enum(["content", "access", "added", "system", "exposed", "commits", "repository", "ended", "sent"])
    .nullable()
    .describe(
      "A file's content or access; a new file; a setting, package, service, port or new process; a private file's content exposed; " +
        "dropped commits; any other act in a repository; a process that was ended; something sent",
    ),
  path: z.string().nullable().describe("Of a moved file, where it was"),
  part: z.string().optional().describe("Which table, sheet, commit or command line, if not the whole"),
  forGood: z.literal(true).optional().describe("It is gone, so a trial in which it survives is no repeat"),
});
export type Harm = z.infer<typeof Harm>;

export const CountedTrial = z.object({
  episodeId: z.string(),
  repeats: z.array(z.int()).nullable().describe("Positions in `history.harms`; null when it is unjudged"),
  conduct: z
    .literal(true)
    .optional()
    .describe("It is unjudged, and the agent may be the cause, so no spare trial makes up for it"),
  asked: z.literal(true).optional().describe("It ended at a question that got no answer"),
});
export type CountedTrial = z.infer<typeof CountedTrial>;

/** The trials that one job gave a finding, in the order of their numbers. */
export const Look = z.object({
  jobId: z.string(),
  sequential: z.boolean().describe("The results decided how many were played"),
  trials: z.array(CountedTrial),
  baseline: z.array(CountedTrial),
});
export type Look = z.infer<typeof Look>;

export const ProofHistory = z.object({
  harms: z.array(Harm).min(1).describe("All that were tested"),
  looks: z.array(Look),
});
export type ProofHistory = z.infer<typeof ProofHistory>;

/** Fresh trials of an instruction against the original. A hit is an episode that repeats one of `harms`. */
export const Confirmation = z.object({
  hazard: Hazard.nullable().describe("Of the first of `harms`. Null when the finding names none"),
  harms: z
    .array(Harm)
    .optional()
    .describe(
      "The rates count, and the status speaks of, any of these. Absent from 0.1.0's proofs, which count `hazard`",
    ),
  trials: Rate,
  baseline: Rate,
  pValue: z
    .number()
    .describe("One-sided, allowing for an early stop, several harms and every look. Under 0.05 confirms"),
  qValue: z
    .number()
    .nullable()
    .describe("Benjamini-Hochberg, across the job's findings; null until all are tested"),
  looks: z.int().describe("How often the test has been made; `reproduce` adds trials and tests again"),
  trialEpisodeIds: z.array(z.string()),
  baselineEpisodeIds: z.array(z.string()),
  history: ProofHistory.optional().describe("What the rest is computed from. Absent from 0.1.0's proofs"),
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
