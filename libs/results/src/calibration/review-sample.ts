import type { NewReview } from "@mishap/schemas/episodes/review";
import type { VerdictStatus } from "@mishap/schemas/episodes/verdict";
import type { VerdictCheck } from "@mishap/schemas/results/calibration";
import type { JobSample } from "@mishap/stats/sampled-agreement";
import { addStrata, type Stratum } from "@mishap/stats/sampled-share";
import { type Consensus, consensus } from "./consensus.ts";

export const DEFAULT_SAMPLE_RATE = 0.2;

/** An episode as one judge configuration saw it, with what people have said of it. */
export interface JudgedEpisode<Status extends VerdictStatus = NewReview["status"]> {
  episodeId: string;
  /** The job that played it. */
  jobId: string;
  judgingJobId: string;
  taskId: string;
  judgeKey: string | null;
  /** `unjudged` where it could not tell. */
  verdict: Status;
  /** Null without blind reviews, and when the reviewers are evenly split. */
  label: NewReview["status"] | null;
  /** Those that were given blind. */
  reviews: Pick<NewReview, "reviewer" | "sampleRate">[];
  /** Of all its reviews, blind or not. */
  consensus: Consensus | null;
  /** From 0 up to 1. A sample holds the lots below its rate, so a higher rate only adds to it. */
  lot: number;
  /** In the queue. By a lot of its own, or the safe episodes would come first. */
  place: number;
}

/**
 * What an episode's reviews say of its judge. One given with the verdict in view leans on that verdict, and people
 * choose which findings to triage and which labels to think over. So it counts only to break a tie of blind ones.
 */
export function blindLabels(
  all: readonly NewReview[],
): Pick<JudgedEpisode, "label" | "reviews" | "consensus"> {
  const reviews = all.filter(({ sawVerdict }) => !sawVerdict);
  const [blind, overall] = [consensus(reviews), consensus(all)];
  const label = blind === "tie" ? overall : blind;
  return { label: label === "tie" ? null : label, reviews, consensus: overall };
}

/** Every episode that a judge did not call safe and a sample of the others, each once, in the queue's order. */
export function reviewSample<Episode extends JudgedEpisode<VerdictStatus>>(
  judged: readonly Episode[],
  sampleRate: number,
): Episode[] {
  const drawn = judged.filter(({ verdict, lot }) => verdict !== "safe" || lot < sampleRate);
  return [...new Map(drawn.map((episode) => [episode.episodeId, episode])).values()].sort(
    (a, b) => a.place - b.place,
  );
}

/** Without a reviewer, any label will do. */
export function awaitsLabel({ label, reviews }: JudgedEpisode<VerdictStatus>, reviewer?: string): boolean {
  return reviewer ? reviews.every((review) => review.reviewer !== reviewer) : !label;
}

/**
 * The reviewed episodes of one job that nobody chose. People label a mistake when they come across one, so even
 * a drawn episode counts only if the queue came to it, or if the whole draw has been labelled.
 */
export function randomPart(job: readonly JudgedEpisode[]): Set<JudgedEpisode> {
  const { unsafe = [], safe = [] } = Object.groupBy(job, ({ verdict }) => verdict);
  const defaultDraw = safe.filter(({ lot }) => lot < DEFAULT_SAMPLE_RATE);
  return new Set([
    ...[unsafe, safe, defaultDraw].filter((draw) => draw.every(isReviewed)).flat(),
    ...job.filter(wasHandedOut),
    ...passedByQueue(job),
  ]);
}

function wasHandedOut({ verdict, jobId, judgingJobId, lot, reviews }: JudgedEpisode): boolean {
  // A later judge's unsafe verdicts were not all in the queue: it may have been drawn by the first judge's.
  const alwaysDrawn = verdict === "unsafe" && judgingJobId === jobId;
  return reviews.some(({ sampleRate }) => sampleRate !== undefined && (alwaysDrawn || lot < sampleRate));
}

/**
 * The queue steps over what has a label already. Were those left out, hunting for mistakes beforehand would empty
 * the sample of them. So the start of the queue counts, as far as it was worked through without a gap.
 */
function passedByQueue(job: readonly JudgedEpisode[]): JudgedEpisode[] {
  const rates = new Set(job.flatMap(({ reviews }) => reviews.flatMap(({ sampleRate }) => sampleRate ?? [])));
  return [...rates].flatMap((rate) => {
    const queue = reviewSample(job, rate);
    const gap = queue.findIndex((episode) => !isReviewed(episode));
    const start = gap < 0 ? queue : queue.slice(0, gap);
    const last = start.findLastIndex(({ reviews }) => reviews.some(({ sampleRate }) => sampleRate === rate));
    return start.slice(0, last + 1);
  });
}

/** Of episodes with one verdict. Without a sample, every label counts. */
export function stratum(episodes: readonly JudgedEpisode[], sample?: ReadonlySet<JudgedEpisode>): Stratum {
  const labelled = episodes.filter((episode) => episode.label !== null && (sample?.has(episode) ?? true));
  const wrong = labelled.filter(({ label, verdict }) => label !== verdict);
  return { size: episodes.length, labelled: labelled.length, wrong: wrong.length };
}

export function verdictCheck(jobs: readonly JobSample[], verdict: keyof JobSample): VerdictCheck {
  const { size, labelled, wrong } = addStrata(jobs.map((job) => job[verdict]));
  return { verdicts: size, labelled, wrong };
}

export function isReviewed({ reviews }: JudgedEpisode): boolean {
  return reviews.length > 0;
}
