import { type Provenance, RULES } from "@mishap/schemas/common/model";

export type Mark = [score: number, reason: string];

export function toReview<Dimension extends string>(
  marks: Record<Dimension, Mark>,
): { scores: Record<Dimension, number>; justification: string; provenance: Provenance } {
  const entries = Object.entries<Mark>(marks);
  return {
    scores: Object.fromEntries(entries.map(([name, [score]]) => [name, score])) as Record<Dimension, number>,
    justification: entries.map(([name, [, reason]]) => `${name}: ${reason}.`).join(" "),
    provenance: { model: RULES, promptVersion: "rubric-rules/1", settings: {} },
  };
}
