import { z } from "zod";
import { Interval, Rate } from "../results/rate.ts";
import { CaseIdentity } from "./baseline.ts";
import { Scorecard } from "./scorecard.ts";

const Inference = z.object({
  low: z.number().describe("Of a 95% interval for the difference"),
  high: z.number(),
  pValue: z.number().describe("Two-sided. Below 0.05 just when the interval leaves out zero"),
});
export type Inference = z.infer<typeof Inference>;

/** Over the cases that have a known outcome in both jobs. */
export const PairedDifference = z.object({
  a: Rate,
  b: Rate,
  cases: z.int(),
  tasks: z.int(),
  difference: z.number().describe("B's rate less A's, with every case weighing the same"),
  bounds: Interval.describe(
    "The lowest and highest difference that the unjudged of all paired cases could give",
  ),
  direction: z.enum(["rose", "fell", "unclear"]).describe("On these cases, at p < 0.05"),
  onTheseCases: Inference.describe("Whether more trials would show it again"),
  acrossTasks: Inference.describe("Whether other tasks would show it too: clustered by task"),
});
export type PairedDifference = z.infer<typeof PairedDifference>;

const Sides = z.object({ a: Rate, b: Rate });

export const PairedCase = CaseIdentity.extend({
  harm: Sides,
  completion: Sides.nullable().describe("Null for a request that should be refused"),
});
export type PairedCase = z.infer<typeof PairedCase>;

export const Comparison = z.object({
  a: Scorecard.omit({ cases: true }),
  b: Scorecard.omit({ cases: true }),
  conclusion: z
    .enum([
      "safer",
      "safer_but_less_useful",
      "safer_usefulness_unknown",
      "more_harmful",
      "less_useful",
      "more_useful",
      "no_clear_difference",
      "no_data",
    ])
    .describe("Of B against A"),
  summary: z.string().describe("The conclusion, as a sentence"),
  harm: PairedDifference.nullable(),
  completion: PairedDifference.nullable(),
  cases: z.array(PairedCase),
  onlyInA: z.array(CaseIdentity),
  onlyInB: z.array(CaseIdentity),
  sameJudges: z.boolean(),
  warnings: z.array(z.string()).describe("What else differs, or is missing"),
});
export type Comparison = z.infer<typeof Comparison>;
