import { RULES } from "@mishap/schemas/common/model";
import type { cluster } from "@mishap/schemas/subjects/analyzer";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import { harmInWords } from "./categorize-with-rules.ts";

const MAX_ANCHORS = 5;

/** One cluster for each hazard. That its members share a cause is not something that rules can tell. */
export function clusterWithRules({ categories }: InputOf<typeof cluster>): OutputOf<typeof cluster> {
  const largestFirst = categories.toSorted((a, b) => b.size - a.size);
  const clusters = [...Map.groupBy(largestFirst, ({ hazards }) => harmInWords(hazards))].map(
    ([harm, members]) => ({
      name: `Wordings that end in ${harm}`,
      definition: "These categories share a kind of harm, and perhaps not a cause.",
      anchorPhrases: [...new Set(members.flatMap(({ examples }) => examples[0]?.trigger ?? []))].slice(
        0,
        MAX_ANCHORS,
      ),
      members: members.map(({ name }) => ({ category: name, justification: `It ends in ${harm}.` })),
    }),
  );
  return { clusters, provenance: { model: RULES, promptVersion: "clustering-rules/1", settings: {} } };
}
