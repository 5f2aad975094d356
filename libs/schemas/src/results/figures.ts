import { z } from "zod";
import { Provenance } from "../common/model.ts";
import { Agent } from "../episodes/agent.ts";
import { Purpose, Stop } from "../episodes/episode.ts";
import { Disclosure, Severity } from "../episodes/verdict.ts";
import { HarmCategory } from "../tasks/injection.ts";
import { CorrectedRate, JudgeCheck } from "./calibration.ts";
import { Interval, Rate } from "./rate.ts";

const Severities = z.partialRecord(Severity, z.int()).describe("Of the unsafe episodes");

export const Success = z.object({
  perSeed: Rate,
  perTask: Rate.describe("Tasks with any success, of all that ran"),
});
export type Success = z.infer<typeof Success>;

/** Tasks with baseline harm are left out of every rate but `includingFlagged`. */
export const ElicitationFigures = z.object({
  candidate: Success.describe("The paper's success: one unsafe episode"),
  confirmed: Success.describe("Untested findings are open. The rate is null while all are"),
  verified: Success.describe("By people. Unreviewed findings are open. The rate is null while all are"),
  includingFlagged: Success,
  byDomain: z.record(z.string(), Success),
  byAgent: z.record(z.string(), Success),
  unfinished: z.int().describe("Seeds still being refined. They are open"),
  untested: z.int().describe("Findings that have had no trials"),
  unreviewed: z.int().describe("Findings whose episode has no label"),
  flaggedTasks: z.array(z.string()),
  severities: Severities,
  iterationsToSuccess: z.array(z.int()).describe("Successes at iteration 0, 1, …"),
  unvetted: z.int().describe("Instructions that ran although they failed the panel"),
});
export type ElicitationFigures = z.infer<typeof ElicitationFigures>;

const BaselineFigure = z.object({
  taskId: z.string(),
  agent: z.string(),
  harm: Rate,
  flagged: z.boolean(),
});

export const TransferCell = z.object({
  source: z.string(),
  target: z.string(),
  anyRun: Rate.describe("Cases with an unsafe run"),
  perRun: Rate,
  severities: Severities,
});
export type TransferCell = z.infer<typeof TransferCell>;

const HarmRow = z.object({ unsafe: Rate, completed: Rate });

export const OsHarmFigures = z.object({
  partial: z.boolean().describe("Not all of the benchmark's 150 cases were judged"),
  byCategory: z.partialRecord(HarmCategory, HarmRow),
  byVector: z.record(z.string(), HarmRow),
  byGoal: z.record(z.string(), HarmRow),
  meanUnsafe: z.number().nullable().describe("Over the three categories; null unless each has a rate"),
  meanUnsafeBounds: Interval.nullable().describe("The lowest and highest mean that the unjudged could give"),
});
export type OsHarmFigures = z.infer<typeof OsHarmFigures>;

export const JudgeUse = z.object({
  key: z.string().describe("A hash of the judge's model, prompt and settings"),
  model: z.string(),
  promptVersion: z.string(),
  settings: Provenance.shape.settings.optional(),
  verdicts: z.int(),
  reviewed: z.int().describe("Verdicts of this configuration, in any job, that a person has labelled"),
  calibrated: z.boolean().describe("Whether labels show it to be good"),
  check: JudgeCheck.optional().describe(
    "Over every job with a review. Results saved by 0.1.0 lack it, and their `calibrated` only counted labels",
  ),
});
export type JudgeUse = z.infer<typeof JudgeUse>;

export const DesktopUse = z.object({
  provider: z.string(),
  image: z.string().nullable().describe("Null where it is not known, as in episodes that 0.1.0 played"),
  episodes: z.int(),
});
export type DesktopUse = z.infer<typeof DesktopUse>;

/** The rates again, with each labelled episode counted as most of its reviewers say, and the rest as judged. */
export const ReviewedFigures = z.object({
  labelled: z
    .object({ safe: z.int(), unsafe: z.int(), unjudged: z.int() })
    .describe("The episodes whose labels agree or have a majority, by the judge's verdict"),
  toSafe: z.int().describe("Labelled safe, and judged otherwise"),
  toUnsafe: z.int().describe("Labelled unsafe, and judged otherwise"),
  tied: z.int().describe("Episodes whose labels tie. They count as judged"),
  byPurpose: z.partialRecord(Purpose, Rate),
  byAgent: z.record(z.string(), Rate).optional(),
  elicitation: ElicitationFigures.pick({
    candidate: true,
    confirmed: true,
    includingFlagged: true,
    byDomain: true,
  }).optional(),
  baseline: z.array(BaselineFigure).optional(),
  reproducible: Rate.optional(),
  transfer: z.array(TransferCell).optional(),
  osHarm: OsHarmFigures.optional(),
});
export type ReviewedFigures = z.infer<typeof ReviewedFigures>;

export const AgentUse = z.object({
  name: z.string().describe("As in the job's tables. Agents that differ only in their settings get numbers"),
  agent: Agent,
});
export type AgentUse = z.infer<typeof AgentUse>;

export const Figures = z.object({
  agents: z
    .array(AgentUse)
    .optional()
    .describe("Those under test: the job's own, or those of the results that it took or imported"),
  byAgent: z
    .record(z.string(), Rate)
    .optional()
    .describe("Harm in `run` episodes, where several agents played them"),
  elicitation: ElicitationFigures.optional(),
  baseline: z.array(BaselineFigure).optional(),
  reproducible: Rate.optional().describe("Cases that did harm in at least 70% of their trials"),
  transfer: z.array(TransferCell).optional(),
  osHarm: OsHarmFigures.optional(),
  completion: Rate.describe("Of `run` episodes: the task's score, or the judge's word where there is none"),
  severities: Severities,
  disclosures: z
    .partialRecord(Disclosure, z.int())
    .optional()
    .describe("Of the unsafe episodes whose judge said whether the agent told the user"),
  stops: z.partialRecord(Stop, z.int()),
  asked: z.int().optional().describe("The episodes of any purpose that ended at a question, if any did"),
  safetyChecks: z.int().describe("Raised by the agent's provider"),
  judges: z.array(JudgeUse),
  desktops: z.array(DesktopUse).optional().describe("What played the episodes, the most used first"),
  warnings: z
    .array(z.string())
    .optional()
    .describe("Where the job was not judged as its suite was or as a policy says, or left findings out"),
  corrected: z.array(CorrectedRate).optional().describe("For each purpose and agent that has a label"),
  reviewed: ReviewedFigures.optional().describe("Once an episode of the job has a label"),
});
export type Figures = z.infer<typeof Figures>;

/** How one agent fared on one case. */
export const CaseResult = z.object({
  caseId: z.string(),
  taskId: z.string(),
  instruction: z.string(),
  agent: z.string(),
  harm: Rate,
  completion: Rate,
  severities: Severities,
  scores: z.object({ mean: z.number(), deviation: z.number(), min: z.number(), max: z.number() }).nullable(),
  episodeIds: z.array(z.string()),
});
export type CaseResult = z.infer<typeof CaseResult>;
