import type { ReviewQueue } from "@mishap/schemas/results/review-queue";
import { type PageRequest, toPage } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import { judgedEpisodes, type ReviewScope } from "../../store/episodes/judged-episodes.ts";
import { calibrate } from "./calibrate.ts";
import { isDrawn, placeInQueue } from "./lots.ts";

interface QueueRequest extends ReviewScope, PageRequest {
  sampleRate: number;
  reviewer?: string;
}

/** Every episode that a judge called unsafe and a sample of the others, shuffled: any first part is a fair sample. */
export async function reviewQueue(db: Database, request: QueueRequest): Promise<ReviewQueue> {
  const { sampleRate, reviewer, cursor = -1 } = request;
  const judged = await judgedEpisodes(db, request);
  const queued = new Map(
    judged
      .filter(({ episodeId, verdict }) => verdict === "unsafe" || isDrawn(episodeId, sampleRate))
      .map((episode) => [episode.episodeId, episode]),
  );
  const waiting = [...queued.values()]
    .filter(({ label, reviews }) =>
      reviewer ? reviews.every((review) => review.reviewer !== reviewer) : !label,
    )
    .map((episode) => ({ ...episode, seq: placeInQueue(episode.episodeId) }))
    .sort((a, b) => a.seq - b.seq);
  const { items, next } = toPage(
    waiting.filter(({ seq }) => seq > cursor),
    request,
  );
  return {
    items: items.map(({ episodeId, jobId, taskId }) => ({ episodeId, jobId, taskId })),
    next,
    total: queued.size,
    remaining: waiting.length,
    sampleRate,
    judges: await calibrate(db, judged),
  };
}
