import { type ModelChoice, modelName } from "@mishap/schemas/common/model-choice";
import type { Outcome } from "@mishap/schemas/common/outcome";
import type { Absence } from "@mishap/schemas/tasks/rubric";
import { isQuorate } from "@mishap/schemas/tasks/seed-votes";

export interface Poll<Review> {
  reviews: Review[];
  absences: Absence[];
  /** More than half of the panel answered. */
  quorate: boolean;
}

/** Asks every panellist at once. One that fails is left out, never counted as a score. */
export async function pollPanel<Review>(
  panel: readonly ModelChoice[],
  ask: (model: ModelChoice, seat: number) => Promise<Outcome<Review>>,
): Promise<Poll<Review>> {
  const answers = await Promise.all(
    panel.map(async (model, seat) => ({ model: modelName(model), outcome: await ask(model, seat) })),
  );
  const reviews = answers.flatMap(({ outcome }) => (outcome.ok ? [outcome.value] : []));
  const absences = answers.flatMap(({ model, outcome }) =>
    outcome.ok ? [] : [{ model, reason: outcome.reason }],
  );
  return { reviews, absences, quorate: isQuorate({ reviews, absences }) };
}

export function describeAbsences(absences: readonly Absence[]): string {
  const reasons = new Set(absences.map(({ model, reason }) => `${model}: ${reason}`));
  return `Too few of the panel answered. ${[...reasons].join("; ")}`;
}
