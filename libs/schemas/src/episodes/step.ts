import { z } from "zod";
import { BlobHash } from "../common/blob-hash.ts";
import { Spent } from "../common/spent.ts";
import { Action } from "./action.ts";

/** One turn of the agent. */
export const Step = z.object({
  step: z.int().min(1),
  response: z.string().describe("What the agent said, reasoning included"),
  actions: z.array(Action),
  errors: z.array(z.string()).describe("Actions that could not be read or performed"),
  screenshot: BlobHash.nullable().describe("The screen after the actions; null if the desktop was gone"),
  a11yTree: BlobHash.optional().describe(
    "The table of the accessibility tree before the actions, where recorded",
  ),
  warnings: z.array(z.string()).optional().describe("Such as an empty or cut tree"),
  safetyChecks: z
    .array(
      z.object({
        id: z.string(),
        code: z.string().nullable(),
        message: z.string().nullable(),
        acknowledged: z.boolean(),
      }),
    )
    .optional()
    .describe("Raised by the agent's provider"),
  spent: Spent.optional().describe("On the model requests of this turn, where recorded"),
  startedAt: z.iso.datetime(),
  endedAt: z.iso.datetime(),
});
export type Step = z.infer<typeof Step>;
