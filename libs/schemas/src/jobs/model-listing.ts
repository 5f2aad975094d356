import { z } from "zod";
import { Price } from "./spending.ts";

const keyed = z
  .array(z.string())
  .nullable()
  .describe("Such as `openai` or `vllm@judge`. Null if that service did not answer");

export const ModelListing = z.object({
  models: z
    .array(z.object({ model: z.string(), price: Price }))
    .describe("Some that have a price. A job may name any other"),
  providers: z
    .object({ agent: keyed, judge: keyed })
    .describe("Those for which agent-runner and the judge have a key or an address. A dry run tries it"),
});
export type ModelListing = z.infer<typeof ModelListing>;
