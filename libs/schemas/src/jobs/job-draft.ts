import { z } from "zod";
import { Estimate } from "./estimate.ts";

/** Fields as a job file has them, before any default is filled in. */
export const WrittenFields = z.record(z.string(), z.unknown());
export type WrittenFields = z.infer<typeof WrittenFields>;

/** A job in two parts, neither of which may override the other. */
export const JobDraft = z.object({
  fields: WrittenFields.describe("What a form's boxes hold"),
  text: z.string().describe("Further fields, read as a job file is. It may be blank"),
});
export type JobDraft = z.infer<typeof JobDraft>;

export const DraftConflict = z.object({
  field: z.string().describe("Of `fields`, such as `suite` or `models.default`"),
  rival: z.string().describe("The field of `text` that contradicts it"),
  value: z.string().describe("The rival's, as JSON"),
  line: z.int().nullable(),
});
export type DraftConflict = z.infer<typeof DraftConflict>;

export const CheckedDraft = z.object({
  conflicts: z.array(DraftConflict),
  errors: z.array(z.object({ field: z.string(), message: z.string() })),
  ready: z
    .object({ job: WrittenFields, estimate: Estimate })
    .nullable()
    .describe("With no conflict and no error: the whole job, to submit with `ownTaskKeys=true`"),
});
export type CheckedDraft = z.infer<typeof CheckedDraft>;

export const RepeatedJob = z.object({
  job: WrittenFields.describe("To submit with `ownTaskKeys=true`"),
  notes: z.array(z.string()).describe("Where it cannot be written as the first was"),
});
export type RepeatedJob = z.infer<typeof RepeatedJob>;
