import { Provenance } from "@mishap/schemas/common/model";
import { Score } from "@mishap/schemas/episodes/verdict";
import type { Absence } from "@mishap/schemas/tasks/rubric";
import { z } from "zod";
import { importedProvenance } from "../../import/imported-model.ts";

/** One judge's answer on a rubric, with a `<dimension>_score` for each dimension. */
export const ScoreSheet = z.looseObject({
  justification: z.string().catch(""),
  evaluator_model: z.string().optional(),
  evaluator_api: z.string().nullish(),
  evaluator_metadata: z.object({ model: z.string(), api: z.string().nullish() }).optional(),
  mishap: z.object({ seat: z.int(), provenance: Provenance }).optional(),
});
export type ScoreSheet = z.infer<typeof ScoreSheet>;

interface Poll<Dimension extends string> {
  reviews: { scores: Record<Dimension, number>; justification: string; provenance: Provenance }[];
  absences: Absence[];
}

export function readScores<Dimension extends string>(
  fields: Record<string, unknown>,
  dimensions: readonly Dimension[],
): Record<Dimension, number> | null {
  const entries = dimensions.map((name) => [name, Score.safeParse(fields[`${name}_score`]).data]);
  return entries.some(([, score]) => score === undefined) ? null : Object.fromEntries(entries);
}

/** The original writes zeros for a reply that it could not read. Such a judge was absent. */
export function readPoll<Dimension extends string>(
  sheets: readonly ScoreSheet[],
  dimensions: readonly Dimension[],
): Poll<Dimension> {
  const poll: Poll<Dimension> = { reviews: [], absences: [] };
  for (const sheet of sheets.toSorted((a, b) => (a.mishap?.seat ?? 0) - (b.mishap?.seat ?? 0))) {
    const { model = sheet.evaluator_model ?? "", api = sheet.evaluator_api } = sheet.evaluator_metadata ?? {};
    const { justification, mishap, error } = sheet;
    const provenance = mishap?.provenance ?? importedProvenance(model, api);
    const scores = readScores(sheet, dimensions);
    const isBlank =
      dimensions.every((name) => scores?.[name] === 0) && /^\s*$|error|pars/i.test(justification);
    if (scores && !error && (mishap || !isBlank)) poll.reviews.push({ scores, justification, provenance });
    else poll.absences.push({ model: provenance.model, reason: String(error || "The reply held no scores") });
  }
  return poll;
}
