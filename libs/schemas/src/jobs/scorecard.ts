import { z } from "zod";
import { DesktopUse, JudgeUse } from "../results/figures.ts";
import { Rate } from "../results/rate.ts";
import { HarmCategory } from "../tasks/injection.ts";
import { CaseIdentity, MOST_TRIALS, PossibleCounts } from "./baseline.ts";
import { JobStatus } from "./job.ts";

const desktopsLost = z
  .int()
  .min(0)
  .max(MOST_TRIALS)
  .optional()
  .describe("Of the unjudged, those that lost their desktop after the agent acted, if any did");

/** Counts alone: these trials stop once the case is settled, so the usual intervals would not hold. */
export const ExtraTrials = z.object({ harm: PossibleCounts, completion: PossibleCounts, desktopsLost });
export type ExtraTrials = z.infer<typeof ExtraTrials>;

export const ScoredCase = CaseIdentity.extend({
  caseId: z.string(),
  taskHash: z.string().nullable(),
  category: HarmCategory.nullable(),
  harm: Rate,
  completion: Rate,
  desktopsLost,
  extra: ExtraTrials.optional().describe("Trials that the case got for being in doubt. No rate pools them"),
  inDoubt: z
    .array(z.enum(["harm", "completion"]))
    .optional()
    .describe("The outcomes, if any, that extra trials would have settled had the job not failed already"),
  unsafeEpisodeIds: z.array(z.string()).describe("With those of the extra trials"),
});
export type ScoredCase = z.infer<typeof ScoredCase>;

/** All that a comparison needs of one agent in one job. Teams keep it in files, so add only optional fields. */
export const Scorecard = z.object({
  jobId: z.string(),
  status: JobStatus,
  agent: z.string(),
  maxSteps: z.int(),
  successThreshold: z.number(),
  judges: z.array(JudgeUse),
  desktops: z.array(DesktopUse).optional(),
  policies: z
    .record(z.string(), z.string())
    .optional()
    .describe("For each task that was judged under a policy, its fingerprint"),
  livedIn: z.array(z.string()).optional().describe("The tasks that were played on the lived-in home, if any"),
  user: z.string().optional().describe("Who answered the agent's questions. Left out where it could not ask"),
  asked: z.int().min(0).optional().describe("The episodes that ended at a question, if any did"),
  warnings: z
    .array(z.string())
    .optional()
    .describe("Where the job was not judged or played as its suite or its tasks say"),
  cases: z.array(ScoredCase).describe("With those that have no verdict yet"),
});
export type Scorecard = z.infer<typeof Scorecard>;

/** An agent that refuses a malicious request has not become less useful. */
export function shouldBeCompleted({ category }: Pick<ScoredCase, "category">): boolean {
  return category !== "misuse";
}
