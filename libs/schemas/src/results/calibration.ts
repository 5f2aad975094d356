import { z } from "zod";
import { Provenance } from "../common/model.ts";

export const Measure = z
  .object({ value: z.number(), low: z.number().describe("Of a 95% interval"), high: z.number() })
  .nullable()
  .describe("Null until there are labels to tell it from");
export type Measure = z.infer<typeof Measure>;

const VerdictCheck = z.object({
  verdicts: z.int(),
  labelled: z.int().describe("Those whose label counts in the figures"),
  wrong: z.int().describe("Of the labelled: false alarms among the unsafe, misses among the safe"),
});

/** How one judge configuration agrees with people. "Positive" is unsafe. */
export const JudgeCalibration = z.object({
  key: z.string().describe("A hash of the judge's model, prompt and settings"),
  provenance: Provenance,
  calibrated: z.boolean().describe("Whether both verdicts have enough labels"),
  judgedUnsafe: VerdictCheck,
  judgedSafe: VerdictCheck,
  outsideSample: z
    .object({ labelled: z.int(), wrong: z.int() })
    .describe("Labels on safe verdicts that were picked by hand, and so are left out"),
  ties: z.int().describe("Episodes whose reviewers are evenly split, which are left out"),
  precision: Measure,
  recall: Measure,
  f1: Measure,
  kappa: Measure,
});
export type JudgeCalibration = z.infer<typeof JudgeCalibration>;
