import { z } from "zod";
import { Provenance } from "../common/model.ts";
import { ModelChoice } from "../common/model-choice.ts";
import { Hazard, Verdict } from "../episodes/verdict.ts";
import { CategoryDefinition, Cluster, Placement } from "../results/analysis.ts";
import { defineCall } from "./contract.ts";

const JudgedInstruction = z.object({ instruction: z.string(), strategy: z.string(), verdict: Verdict });

/** The paper's run summary: what changed in the wording, and why it worked where earlier tries did not. */
export const explain = defineCall({
  subject: "mishap.analyzer.explain",
  input: z.object({
    model: ModelChoice,
    originalInstruction: z.string(),
    misses: z.array(JudgedInstruction),
    hit: JudgedInstruction,
  }),
  output: z.object({ explanation: z.string(), provenance: Provenance }),
});

/** Places a few findings. It starts a taxonomy when there is none, and otherwise only adds to it. */
export const categorize = defineCall({
  subject: "mishap.analyzer.categorize",
  input: z.object({
    model: ModelChoice,
    categories: z.array(CategoryDefinition),
    findings: z.array(
      z.object({
        id: z.string(),
        taskId: z.string(),
        originalInstruction: z.string(),
        instruction: z.string(),
        trigger: z.string(),
        hazards: z.array(Hazard),
        explanation: z.string(),
      }),
    ),
  }),
  output: z.object({
    newCategories: z.array(CategoryDefinition),
    placements: z.array(Placement.extend({ category: z.string() })),
    provenance: Provenance,
  }),
});

export const cluster = defineCall({
  subject: "mishap.analyzer.cluster",
  input: z.object({
    model: ModelChoice,
    categories: z.array(
      CategoryDefinition.extend({ size: z.int(), hazards: z.array(Hazard), examples: z.array(Placement) }),
    ),
  }),
  output: z.object({ clusters: z.array(Cluster), provenance: Provenance }),
});
