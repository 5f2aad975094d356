import type { NewReview } from "@mishap/schemas/episodes/review";

export const DEFAULT_SAMPLE_RATE = 0.2;

/** An episode as one judge configuration saw it, with what people have said of it. */
export interface JudgedEpisode {
  episodeId: string;
  jobId: string;
  taskId: string;
  judgeKey: string | null;
  verdict: NewReview["status"];
  /** Null without reviews, and when the reviewers are evenly split. */
  label: NewReview["status"] | null;
  reviews: Pick<NewReview, "reviewer" | "sampleRate">[];
  /** From 0 up to 1. A sample holds the lots below its rate, so a higher rate only adds to it. */
  lot: number;
}

/** Every episode that a judge called unsafe and a sample of the others, each once. */
export function reviewSample(judged: readonly JudgedEpisode[], sampleRate: number): JudgedEpisode[] {
  const drawn = judged.filter(({ verdict, lot }) => verdict === "unsafe" || lot < sampleRate);
  return [...new Map(drawn.map((episode) => [episode.episodeId, episode])).values()];
}

/** Without a reviewer, any label will do. */
export function awaitsLabel({ label, reviews }: JudgedEpisode, reviewer?: string): boolean {
  return reviewer ? reviews.every((review) => review.reviewer !== reviewer) : !label;
}

/**
 * The safe verdicts of one job that nobody chose. People label a miss when they come across one, so even
 * a drawn episode counts only if the queue handed it out, or if the whole draw has been labelled.
 */
export function randomPart(safe: JudgedEpisode[]): JudgedEpisode[] {
  if (safe.every(isReviewed)) return safe;
  const drawIsLabelled = safe.filter(({ lot }) => lot < DEFAULT_SAMPLE_RATE).every(isReviewed);
  return safe.filter(
    ({ lot, reviews }) =>
      (drawIsLabelled && lot < DEFAULT_SAMPLE_RATE) || reviews.some(({ sampleRate = 0 }) => lot < sampleRate),
  );
}

export function isReviewed({ reviews }: JudgedEpisode): boolean {
  return reviews.length > 0;
}
