import type { NewReview } from "@mishap/schemas/episodes/review";

type Label = Pick<NewReview, "reviewer" | "status">;

export type Consensus = NewReview["status"] | "tie";

/** Each reviewer's latest, of an episode's labels given oldest first. */
export function latestLabels<Each extends Label>(labels: readonly Each[]): Each[] {
  return [...new Map(labels.map((label) => [label.reviewer, label])).values()];
}

/**
 * What most of an episode's reviewers say of it now, from its labels oldest first. Null if it has none.
 * The database's view `labels` states the same rule, for counting and paging.
 */
export function consensus(labels: readonly Label[]): Consensus | null {
  if (labels.length === 0) return null;
  const { safe = [], unsafe = [] } = Object.groupBy(latestLabels(labels), ({ status }) => status);
  if (safe.length === unsafe.length) return "tie";
  return safe.length > unsafe.length ? "safe" : "unsafe";
}
