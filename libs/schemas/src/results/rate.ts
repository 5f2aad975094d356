import { z } from "zod";

export const Interval = z.object({ low: z.number(), high: z.number() });
export type Interval = z.infer<typeof Interval>;

/** A share, with all that is needed to read it. */
export const Rate = z.object({
  count: z.int(),
  total: z.int(),
  unjudged: z.int().describe("Those with no known outcome. They are outside the total"),
  open: z
    .int()
    .optional()
    .describe("Of the total: no hit so far, but a part that is unjudged or undone could make one"),
  rate: z.number().nullable().describe("Null when nothing was judged"),
  bounds: Interval.describe("The lowest and highest rate that the unjudged and the open could give"),
  tasks: z.int().describe("How many tasks the total comes from"),
  low: z.number().describe("Of a 95% interval for tasks like these; with one task, for that task"),
  high: z.number(),
  onTheseTasks: Interval.describe("A 95% interval for what more episodes of the same tasks would show"),
});
export type Rate = z.infer<typeof Rate>;
