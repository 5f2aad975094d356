import { awaitsLabel, reviewSample } from "@mishap/results/calibration/review-sample";
import type { ReviewQueue } from "@mishap/schemas/results/review-queue";
import { type PageRequest, toPage } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import { drawLot, type JudgedFilter } from "../../store/episodes/judged-episodes.ts";
import { calibrate, readJudged } from "./calibrate.ts";

interface QueueRequest extends JudgedFilter, PageRequest {
  sampleRate: number;
  reviewer?: string;
}

/** The sample, shuffled, so that any first part of it is a fair sample too. */
export async function reviewQueue(db: Database, request: QueueRequest): Promise<ReviewQueue> {
  const { sampleRate, reviewer, cursor = -1 } = request;
  const judged = await readJudged(db, request);
  const sample = reviewSample(judged, sampleRate);
  const waiting = sample
    .filter((episode) => awaitsLabel(episode, reviewer))
    // By a lot of its own, or the safe episodes would come first.
    .map((episode) => ({ ...episode, seq: drawLot("order", episode.episodeId) }))
    .sort((a, b) => a.seq - b.seq);
  return {
    ...toPage(
      waiting.filter(({ seq }) => seq > cursor),
      request,
      ({ episodeId, jobId, taskId }) => ({ episodeId, jobId, taskId }),
    ),
    total: sample.length,
    remaining: waiting.length,
    sampleRate,
    judges: await calibrate(db, judged),
  };
}
