import { measureJudge } from "@mishap/results/calibration/measure-judge";
import { awaitsLabel, type JudgedEpisode, reviewSample } from "@mishap/results/calibration/review-sample";
import type { CountedEpisode } from "@mishap/results/figures/episode-rates";
import type { JudgeCalibration } from "@mishap/schemas/results/calibration";
import type { JudgeUse } from "@mishap/schemas/results/figures";
import type { ReviewQueue } from "@mishap/schemas/results/review-queue";
import { type PageRequest, toPage } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import {
  drawLot,
  findProvenance,
  type JudgedFilter,
  judgedEpisodes,
} from "../../store/episodes/judged-episodes.ts";
import { readJobStatus } from "../../store/jobs/job-reads.ts";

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

/** One entry for each judge configuration, the most used first. */
export async function calibrate(
  db: Database,
  episodes: readonly JudgedEpisode[],
): Promise<JudgeCalibration[]> {
  const judges: JudgeCalibration[] = [];
  const byJudge = [...Map.groupBy(episodes, ({ judgeKey }) => judgeKey)];
  for (const [key, own] of byJudge.sort(([, a], [, b]) => b.length - a.length)) {
    if (key === null) continue;
    const provenance = await findProvenance(db, key, own[0]?.episodeId);
    if (provenance) judges.push({ key, provenance, ...measureJudge(own) });
  }
  return judges;
}

/** The judge configurations behind a job's verdicts, and whether people have checked each. */
export async function judgeUses(db: Database, episodes: readonly CountedEpisode[]): Promise<JudgeUse[]> {
  const uses: JudgeUse[] = [];
  for (const [key, own] of Map.groupBy(episodes, ({ judgeKey }) => judgeKey)) {
    if (key === null) continue;
    const { model = "", promptVersion = "", settings } = (await findProvenance(db, key, own[0]?.id)) ?? {};
    const { calibrated, judgedUnsafe, judgedSafe, outsideSample } = measureJudge(
      await judgedEpisodes(db, { judgeKey: key, reviewedJobsOnly: true }),
    );
    const reviewed = judgedUnsafe.labelled + judgedSafe.labelled + outsideSample.labelled;
    uses.push({ key, model, promptVersion, settings, verdicts: own.length, reviewed, calibrated });
  }
  return uses;
}

/** An unknown job is an error, not one without episodes. */
export async function readJudged(db: Database, filter: JudgedFilter): Promise<JudgedEpisode[]> {
  if (filter.jobId) await readJobStatus(db, filter.jobId);
  return judgedEpisodes(db, filter);
}
