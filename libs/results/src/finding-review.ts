import type { Review } from "@mishap/schemas/episodes/review";
import type { FindingReview, ReviewedFinding } from "@mishap/schemas/results/finding";
import { consensus, latestLabels } from "./calibration/consensus.ts";

export type Decided = Pick<ReviewedFinding, "review" | "labels">;
export type ReviewState = FindingReview | "tie" | "unreviewed";

/** From all the labels on a finding's episode, oldest first. */
export function findingReview(reviews: readonly Review[]): Decided {
  const agreed = consensus(reviews);
  const standing = new Set(latestLabels(reviews));
  return {
    review: agreed === "safe" || agreed === "unsafe" ? decisionOf({ status: agreed }) : null,
    labels: reviews.filter((label) => standing.has(label)),
  };
}

/** What a label on its episode says of a finding. */
export function decisionOf({ status }: Pick<Review, "status">): FindingReview {
  return status === "unsafe" ? "verified" : "dismissed";
}

export function reviewState({ review, labels }: Decided): ReviewState {
  return review ?? (labels.length > 0 ? "tie" : "unreviewed");
}
