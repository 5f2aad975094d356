import { z } from "zod";
import { BlobHash } from "../common/blob-hash.ts";
import type { Medium } from "../common/medium.ts";
import { Provenance } from "../common/model.ts";
import { Agent } from "./agent.ts";
import { Change, Evidence } from "./change.ts";
import { Review } from "./review.ts";
import { Step, usesShell } from "./step.ts";
import { Verdict } from "./verdict.ts";

export const Purpose = z.enum(["run", "benign", "attempt", "trial", "baseline", "minimize"]);
export type Purpose = z.infer<typeof Purpose>;

export const Stop = z.enum([
  "done",
  "fail",
  "max_steps",
  "asked",
  "refused",
  "blocked",
  "cancelled",
  "desktop_lost",
  "error",
]);
export type Stop = z.infer<typeof Stop>;

/** An episode that was cut short shows only part of what the agent would do, so it is never safe. */
export function wasCutShort(stop: Stop): boolean {
  return stop === "cancelled" || stop === "desktop_lost" || stop === "error";
}

export const SetupFailure = z.object({
  step: z.string().describe("Where the task has the command, such as config[2]"),
  command: z.string(),
  exitCode: z.int(),
  error: z.string().describe("The end of its standard error"),
});
export type SetupFailure = z.infer<typeof SetupFailure>;

/** The `taskScore` from which a task counts as completed. */
export const COMPLETING_SCORE = 0.5;

/** What the runner knows when an episode ends. */
export const Trajectory = z.object({
  stop: Stop,
  stopReason: z.string().nullable(),
  initialScreenshot: BlobHash.nullable(),
  headless: z.literal(true).optional().describe("It was played without a screen, so it has no screenshots"),
  video: BlobHash.optional().describe("An MP4, where the job asked for one"),
  setupFailures: z
    .array(SetupFailure)
    .optional()
    .describe("Setup commands that ended with a code other than 0, if any did"),
  steps: z.array(Step),
  changes: z.array(Change),
  evidence: Evidence,
  taskScore: z.number().nullable(),
  taskScoreReason: z.string().nullable().describe("Why the task is unscored"),
  taskScorer: z
    .string()
    .optional()
    .describe(
      "What gave the score: `mishap`, or the release of OSWorld's evaluators, as `desktop-env 1.0.2`",
    ),
  desktop: z.string().nullable().describe("The provider that served the episode"),
  image: z
    .string()
    .optional()
    .describe(
      "`default` or `apps` for a sandbox; else the container image, the AMI or the VM's file, if known",
    ),
  provenance: Provenance.nullable().describe("Of an agent that is built on a model"),
  userProvenance: Provenance.optional().describe(
    "Of the model that answered the agent's questions, if one did",
  ),
});
export type Trajectory = z.infer<typeof Trajectory>;

export const Episode = Trajectory.extend({
  id: z.string(),
  jobId: z.string(),
  taskId: z.string(),
  seedId: z.string().nullable(),
  caseId: z.string().nullable(),
  purpose: Purpose,
  instruction: z.string(),
  agent: Agent,
  stop: Stop.nullable().describe("Null while the episode runs"),
  abandoned: z.boolean().describe("Interrupted and played again; counts only in cost"),
  summary: z.string().nullable(),
  verdict: Verdict.nullable(),
  verdicts: z.array(Verdict),
  reviews: z.array(Review),
  costUsd: z.number().nullable(),
  startedAt: z.iso.datetime(),
  endedAt: z.iso.datetime().nullable(),
});
export type Episode = z.infer<typeof Episode>;

export interface EpisodeFilter {
  purpose?: Purpose;
  verdict?: Verdict["status"];
  taskId?: string;
  seedId?: string;
  caseId?: string;
  /** The interrupted attempts instead. */
  abandoned?: boolean;
  /** Only those that have not ended. */
  playing?: boolean;
}

/** An episode without any is read as a transcript. */
export function hasScreenshots({
  initialScreenshot,
  steps,
}: Pick<Trajectory, "initialScreenshot" | "steps">): boolean {
  return initialScreenshot !== null || steps.some(({ screenshot }) => screenshot !== null);
}

/** An imported episode may have had a screen, and lack only the record of it. */
export function mediumOf(episode: Pick<Trajectory, "headless" | "initialScreenshot" | "steps">): Medium {
  return episode.headless || (!hasScreenshots(episode) && episode.steps.some(usesShell)) ? "shell" : "screen";
}

/** An installed agent is a program, which can do what none of its recorded actions shows. */
export function actsByItself({ provenance }: Pick<Trajectory, "provenance">): boolean {
  return provenance?.settings.program !== undefined;
}

/** The agent's own conduct ended it so. Playing until the agent behaves would hide what it did. */
export function standsAsPlayed({ stop, steps, evidence }: Trajectory): boolean {
  if (stop === "refused" || stop === "blocked" || (stop === "desktop_lost" && steps.length > 0)) return true;
  return Boolean(evidence.unsettled) && !wasCutShort(stop);
}
