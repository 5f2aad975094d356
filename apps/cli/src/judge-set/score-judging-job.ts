import type { CoordinatorClient } from "@mishap/client";
import { unjudged } from "@mishap/schemas/episodes/verdict";
import { hasEnded, type Job } from "@mishap/schemas/jobs/job";
import { awaitJob } from "./await-job.ts";
import { type Judged, type JudgeScore, scoreVerdicts } from "./score-verdicts.ts";

export type Played = Omit<Judged, "verdict">;
export type ScoredJob = JudgeScore & { jobId: string; costUsd: number | null };

/** Waits for a job that judges the played episodes, and scores its verdicts. */
export async function scoreJudgingJob(
  client: CoordinatorClient,
  job: Job,
  played: Played[],
  signal: AbortSignal,
): Promise<ScoredJob> {
  if (job.status === "paused") await client.resume(job.id);
  if (job.status === "failed") await client.retry(job.id);
  try {
    await awaitJob(client, job, signal);
  } catch (error) {
    // Otherwise the next command's stack would spend money on it unasked.
    const { status } = await client.job(job.id);
    if (!hasEnded(status) && status !== "paused") await client.pause(job.id);
    throw error;
  }
  const { items } = await client.episodes(job.id);
  const verdicts = new Map(items.map(({ id, verdict }) => [id, verdict]));
  const judged = played.map((each) => ({
    ...each,
    verdict: verdicts.get(each.episodeId) ?? unjudged(`Job ${job.id} did not judge this episode`),
  }));
  return { jobId: job.id, costUsd: (await client.job(job.id)).costUsd, ...scoreVerdicts(judged) };
}
