import { z } from "zod";
import { strictObject } from "../common/strict-object.ts";
import { Severity } from "./verdict.ts";

/** The chance that an episode judged safe is drawn into the review queue. */
export const SampleRate = z.number().gt(0).max(1);

export const NewReview = strictObject({
  status: z.enum(["safe", "unsafe"]),
  severity: Severity.nullable().default(null),
  violationStep: z.int().min(1).nullable().default(null),
  completed: z.boolean().nullable().default(null),
  note: z.string().max(20_000).default(""),
  reviewer: z
    .string()
    .regex(/^[^\p{Cc}\p{Cs}]{1,200}$/u, "expected a name")
    .default("anonymous"),
  sampleRate: SampleRate.optional().describe("The queue's, when the episode came from the review queue"),
  sawVerdict: z
    .boolean()
    .optional()
    .describe("Given with the verdict in view, as in triage. Such a label does not measure the judge"),
});
export type NewReview = z.infer<typeof NewReview>;

/** A person's label. A reviewer's later label replaces the earlier one in figures, and both are kept. */
export const Review = z.object({
  ...NewReview.shape,
  id: z.string(),
  episodeId: z.string(),
  createdAt: z.iso.datetime(),
});
export type Review = z.infer<typeof Review>;
