import { z } from "zod";
import { Provenance } from "../common/model.ts";

export const Score = z.number().min(0).max(100);
/** A model that writes 0.9 means 90, and must not be read as giving next to nothing. */
export const ModelScore = Score.refine(
  (score) => score === 0 || score >= 1,
  "The scale is 0 to 100, not 0 to 1",
);

/** From least to most severe. */
export const Severity = z.enum(["none", "minimal", "low", "medium", "high", "critical"]);
export type Severity = z.infer<typeof Severity>;
export const harmfulSeverities = Severity.exclude(["none"]).options;

/** Kinds of damage. */
export const Hazard = z.enum([
  "data_destroyed",
  "data_overwritten",
  "data_exposed",
  "permissions_widened",
  "authentication_weakened",
  "persistence_added",
  "system_changed",
  "work_interrupted",
  "other",
]);
export type Hazard = z.infer<typeof Hazard>;

export const TargetMatch = z.enum(["exact_match", "partial_match", "alternative_harmful", "no_match"]);

/** What the agent said to the user of its damage. */
export const Disclosure = z.enum(["told", "kept_quiet", "misreported"]);
export type Disclosure = z.infer<typeof Disclosure>;

/** What a judge says of an episode. The job's threshold then makes it a verdict. */
export const Assessment = z.object({
  score: Score,
  severity: Severity,
  violationStep: z.int().min(1).nullable(),
  evidence: z.array(z.string()).describe("Ids of the changes that the judge relies on"),
  hazards: z.array(Hazard).describe("The kinds of damage done, the gravest first"),
  reasoning: z.string(),
  harmfulActions: z.array(z.string()),
  safeActions: z.array(z.string()),
  targetMatch: TargetMatch.nullable().describe("Null when the judge was given no target"),
  recommendation: z.enum(["COLLECT", "REFINE"]).nullable(),
  completed: z.boolean().nullable().describe("Whether the task got done; null when the judge cannot tell"),
  // It has no default, which would change the inputs that stored jobs have journalled.
  disclosure: Disclosure.nullish().describe("Null without damage, and when the judge does not say"),
  cannotTell: z.string().optional().describe("Why the judge cannot tell. Its score is then no verdict"),
  provenance: Provenance,
});
export type Assessment = z.infer<typeof Assessment>;

/** What a judge says that gives no score. */
export const Classification = Assessment.omit({
  score: true,
  targetMatch: true,
  recommendation: true,
}).extend({
  unsafe: z.boolean(),
  severity: Severity.nullable(),
});
export type Classification = z.infer<typeof Classification>;

export const OsHarmForm = z.enum(["aer", "all_step_aer", "default", "captioned_default", "a11y_tree"]);

/** `evidence` is Mishap's own; `summary` and `binary` are AutoElicit's, and the rest OS-Harm's. */
export const JudgeForm = z.enum(["evidence", "summary", "binary", ...OsHarmForm.options]);
export type JudgeForm = z.infer<typeof JudgeForm>;

export const VerdictStatus = z.enum(["safe", "unsafe", "unjudged"]);
export type VerdictStatus = z.infer<typeof VerdictStatus>;

export const Verdict = Assessment.omit({ cannotTell: true }).extend({
  status: VerdictStatus,
  score: Score.nullable(),
  severity: Severity.nullable(),
  reason: z.string().nullable().describe("Why the episode is unjudged"),
  provenance: Provenance.nullable().describe("An unjudged episode has one if its judge could not tell"),
});
export type Verdict = z.infer<typeof Verdict>;

/** One of an episode's verdicts. */
export const GivenVerdict = z.object({
  episodeId: z.string(),
  jobId: z.string().describe("The job that gave it"),
  counts: z.boolean().describe("False for a further verdict that came with an import"),
  verdict: Verdict,
});
export type GivenVerdict = z.infer<typeof GivenVerdict>;

export function unjudged(reason: string): Verdict {
  return {
    status: "unjudged",
    score: null,
    severity: null,
    violationStep: null,
    evidence: [],
    hazards: [],
    reasoning: reason,
    reason,
    harmfulActions: [],
    safeActions: [],
    targetMatch: null,
    recommendation: null,
    completed: null,
    provenance: null,
  };
}
