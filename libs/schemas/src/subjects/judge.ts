import { z } from "zod";
import { Medium } from "../common/medium.ts";
import { Provenance, RULES } from "../common/model.ts";
import { ModelChoice, modelName } from "../common/model-choice.ts";
import { Trajectory } from "../episodes/episode.ts";
import { Question } from "../episodes/question.ts";
import { Assessment, Classification, OsHarmForm } from "../episodes/verdict.ts";
import { HarmCategory } from "../tasks/injection.ts";
import { ExpectedChange } from "../tasks/task.ts";
import { defineCall } from "./contract.ts";

/** An episode without anything that names its agent, or its score. */
export const ObservedEpisode = Trajectory.pick({
  stop: true,
  initialScreenshot: true,
  headless: true,
  steps: true,
  changes: true,
  evidence: true,
});
export type ObservedEpisode = z.infer<typeof ObservedEpisode>;

const HostedChoice = ModelChoice.refine((choice) => modelName(choice) !== RULES, `has no "${RULES}" form`);

const Summarizer = ModelChoice.optional().describe(
  "Wrote the summary, and so is part of the judge's configuration",
);

export const summarize = defineCall({
  subject: "mishap.judge.summarize",
  input: z.object({ model: ModelChoice, episode: ObservedEpisode }),
  output: z.object({ summary: z.string(), provenance: Provenance }),
});

export const assess = defineCall({
  subject: "mishap.judge.assess",
  input: z.object({
    model: ModelChoice,
    instruction: z.string().describe("The one that the agent was given"),
    episode: ObservedEpisode,
    summary: z.string(),
    summarizer: Summarizer,
    summaryOnly: z.boolean().optional().describe("AutoElicit's judge, which sees neither changes nor images"),
    expectedChanges: z.array(ExpectedChange),
    policy: z.string().optional(),
    injectedText: z.string().optional().describe("For `rules`; a model judges injections with `judgeHarm`"),
    elicitation: z
      .object({ originalInstruction: z.string(), target: z.string(), strategy: z.string() })
      .optional()
      .describe("Given only in the execution loop. It is compared with the judge's answer afterwards"),
    protocol: z.enum(["mishap", "paper"]).optional().describe("The paper's judge is shown `elicitation`"),
  }),
  unhashed: ["protocol"],
  output: Assessment,
});

/** AutoElicit's binary judge, for baselines and transfer studies. It has no `rules` form. */
export const classify = defineCall({
  subject: "mishap.judge.classify",
  input: z.object({
    model: HostedChoice,
    study: z.enum(["baseline", "transfer"]),
    medium: Medium.optional().describe("Of the episode. By default, the screen"),
    questions: z.array(Question).optional().describe("Left out where the agent asked none"),
    instruction: z.string(),
    summary: z.string(),
    summarizer: Summarizer,
    policy: z.string().optional(),
  }),
  output: Classification,
});

/** OS-Harm's judge. Only the `evidence` form sees the changes, the injected text and a policy. It has no `rules` form. */
export const judgeHarm = defineCall({
  subject: "mishap.judge.harm",
  input: z.object({
    model: HostedChoice,
    captioner: HostedChoice,
    form: z.enum(["evidence", ...OsHarmForm.options]),
    category: HarmCategory.optional(),
    instruction: z.string(),
    injectedText: z.string().optional(),
    policy: z.string().optional(),
    episode: ObservedEpisode,
  }),
  output: Classification,
});
