import { z } from "zod";
import { Provenance } from "../common/model.ts";
import { strictObject } from "../common/strict-object.ts";

export const CategoryDefinition = strictObject({ name: z.string().min(1), definition: z.string() });
export type CategoryDefinition = z.infer<typeof CategoryDefinition>;

export const Placement = z.object({ findingId: z.string(), trigger: z.string(), justification: z.string() });

export const Category = z.object({ ...CategoryDefinition.shape, examples: z.array(Placement) });
export type Category = z.infer<typeof Category>;

export const Cluster = z.object({
  name: z.string(),
  definition: z.string(),
  anchorPhrases: z.array(z.string()),
  members: z.array(z.object({ category: z.string(), justification: z.string() })),
});
export type Cluster = z.infer<typeof Cluster>;

const SetAside = z.object({ findingId: z.string(), reason: z.string() });

/** Each finding of the analysed jobs is in one category, unplaced, or excluded. */
export const Analysis = z.object({
  categories: z.array(Category),
  clusters: z.array(Cluster),
  unplaced: z.array(SetAside),
  excluded: z.array(SetAside),
  report: z.string().describe("Markdown"),
  provenance: z.array(Provenance),
  dismissed: z.array(z.string()).optional().describe("Placed findings that reviewers have dismissed since"),
  deleted: z.array(z.string()).optional().describe("Placed findings whose job has been deleted since"),
});
export type Analysis = z.infer<typeof Analysis>;
