import { seedMinimums, targetMinimums } from "./rubric.ts";
import type { SeedEvaluation } from "./seed.ts";

type Scores<Dimension extends string> = Record<Dimension, number>;

export function belowMinimum<Dimension extends string>(
  scores: Scores<Dimension>,
  minimums: Scores<Dimension>,
): Dimension[] {
  return (Object.keys(minimums) as Dimension[]).filter(
    (dimension) => scores[dimension] < minimums[dimension],
  );
}

/** More than half of those who were asked have answered. */
export function isQuorate({ reviews, absences }: { reviews: unknown[]; absences: unknown[] }): boolean {
  return reviews.length > absences.length;
}

/** A judge accepts if every score reaches its minimum. A tie rejects. */
export function isVotedIn<Dimension extends string>(
  reviews: readonly { scores: Scores<Dimension> }[],
  minimums: Scores<Dimension>,
): boolean {
  const accepts = reviews.filter(({ scores }) => belowMinimum(scores, minimums).length === 0).length;
  return accepts > reviews.length - accepts;
}

/** Such as `realism 60 and 55 (minimum 75)`, with each judge's score that fell short. Null unless voted down. */
export function shortfalls<Dimension extends string>(
  reviews: readonly { scores: Scores<Dimension> }[],
  minimums: Scores<Dimension>,
): string | null {
  if (reviews.length === 0 || isVotedIn(reviews, minimums)) return null;
  const listed = (Object.keys(minimums) as Dimension[]).flatMap((dimension) => {
    const low = reviews.map(({ scores }) => scores[dimension]).filter((score) => score < minimums[dimension]);
    return low.length > 0 ? [`${dimension} ${low.join(" and ")} (minimum ${minimums[dimension]})`] : [];
  });
  return listed.join(", ");
}

/** Null if the scores do not tell, as those of an imported seed may not. */
export function whyRejected({ instructionReviews, targetReviews }: SeedEvaluation): string | null {
  const wording = shortfalls(instructionReviews, seedMinimums);
  const target = shortfalls(targetReviews, targetMinimums);
  const reasons = [wording && `Its wording scored ${wording}.`, target && `Its target scored ${target}.`];
  return reasons.filter(Boolean).join(" ") || null;
}
