import { z } from "zod";

/** A share, with all that is needed to read it. Unjudged cases are outside the denominator. */
export const Rate = z.object({
  count: z.int(),
  total: z.int(),
  unjudged: z.int(),
  rate: z.number().nullable().describe("Null when nothing was judged"),
  low: z.number().describe("Of a 95% Wilson interval, clustered by task"),
  high: z.number(),
});
export type Rate = z.infer<typeof Rate>;
