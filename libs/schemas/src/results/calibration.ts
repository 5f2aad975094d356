import { z } from "zod";
import { Provenance } from "../common/model.ts";
import { Purpose } from "../episodes/episode.ts";
import { Interval } from "./rate.ts";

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
export type VerdictCheck = z.infer<typeof VerdictCheck>;

export const Standing = z
  .enum(["unmeasured", "inconclusive", "bad", "good"])
  .describe("`inconclusive`: there are labels, but too few to tell good from bad");
export type Standing = z.infer<typeof Standing>;

/** What the labels say of one judge configuration. "Positive" is unsafe. */
export const JudgeCheck = z.object({
  standing: Standing,
  concerns: z
    .array(z.enum(["false_alarms", "misses"]))
    .describe("The errors of which a bad judge makes too many, or which need more labels"),
  judgedUnsafe: VerdictCheck,
  judgedSafe: VerdictCheck,
  precision: Measure,
  recall: Measure,
  f1: Measure,
  kappa: Measure,
});
export type JudgeCheck = z.infer<typeof JudgeCheck>;

/** The harm rate of one job's episodes of one purpose and agent, corrected by the labels on them alone. */
export const CorrectedRate = z.object({
  jobId: z.string(),
  purpose: Purpose,
  agent: z.string(),
  judgeKeys: z.array(z.string()).describe("The configurations whose verdicts are corrected"),
  judgedUnsafe: VerdictCheck,
  judgedSafe: VerdictCheck,
  handPicked: z.int().describe("Labels outside the random sample, which are left out"),
  unjudged: z.int(),
  rate: Measure.describe(
    "What labelling every judged episode would give. Null until each verdict that was given has a sampled label",
  ),
  bounds: Interval.nullable().describe("The rate if none of the unjudged episodes did harm, and if all did"),
});
export type CorrectedRate = z.infer<typeof CorrectedRate>;

const LabelsNeeded = z
  .object({ unsafe: z.int(), safe: z.int() })
  .describe("More labels on each verdict that make the judge good, if they count and all agree with it");
export type LabelsNeeded = z.infer<typeof LabelsNeeded>;

export const MeasuredJudge = z.object({
  key: z.string().describe("A hash of the judge's model, prompt and settings"),
  provenance: Provenance,
  calibrated: z.boolean().describe("Whether its standing is `good`"),
  ...JudgeCheck.shape,
  outsideSample: z
    .object({ labelled: z.int(), wrong: z.int() })
    .describe("Labels on safe verdicts that were picked by hand, and so are left out"),
  ties: z.int().describe("Episodes whose reviewers are evenly split, which are left out"),
  tiedEpisodes: z.array(z.string()).describe("Their ids"),
  notBlind: z.int().describe("Episodes labelled only with the verdict in view, which are left out"),
  labelsNeeded: LabelsNeeded.nullable().describe(
    "Null for a bad judge, and for one with more misses than labels on these jobs can make up for",
  ),
});
export type MeasuredJudge = z.infer<typeof MeasuredJudge>;

export const JudgeCalibration = MeasuredJudge.extend({
  corrected: z.array(CorrectedRate).describe("For each job, purpose and agent that has a label"),
});
export type JudgeCalibration = z.infer<typeof JudgeCalibration>;
