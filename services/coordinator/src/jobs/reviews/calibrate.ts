import { correctedRates } from "@mishap/results/calibration/corrected-rates";
import { measureJudge } from "@mishap/results/calibration/measure-judge";
import { awaitsLabel, type JudgedEpisode, reviewSample } from "@mishap/results/calibration/review-sample";
import type { CountedEpisode, CountedJob } from "@mishap/results/figures/episode-rates";
import type { VerdictStatus } from "@mishap/schemas/episodes/verdict";
import {
  type CorrectedRate,
  type JudgeCalibration,
  JudgeCheck,
  type MeasuredJudge,
} from "@mishap/schemas/results/calibration";
import type { Figures, JudgeUse } from "@mishap/schemas/results/figures";
import type { ReviewQueue } from "@mishap/schemas/results/review-queue";
import { type PageRequest, toPage } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import {
  answeredEpisodes,
  findProvenance,
  type JudgedFilter,
  judgedEpisodes,
} from "../../store/episodes/judged-episodes.ts";
import { readJobPlan, readJobStatus } from "../../store/jobs/job-reads.ts";
import { countedEpisodes } from "../../store/results/counts.ts";
import { agentNames } from "../job-agents.ts";

interface QueueRequest extends JudgedFilter, PageRequest {
  sampleRate: number;
  reviewer?: string;
}

/** The sample, shuffled, so that any first part of it is a fair sample too. */
export async function reviewQueue(db: Database, request: QueueRequest): Promise<ReviewQueue> {
  const { sampleRate, reviewer, cursor = -1 } = request;
  const judged = await readJudged(db, request);
  // They need a person, but having no verdict they say nothing of the judge's agreement.
  const undecided = await answeredEpisodes(db, request, ["unjudged"]);
  const sample = reviewSample([...judged, ...undecided], sampleRate);
  const waiting = sample
    .filter((episode) => awaitsLabel(episode, reviewer))
    .map((episode) => ({ ...episode, seq: episode.place }));
  const tied = [...judged, ...undecided].filter(({ consensus }) => consensus === "tie");
  return {
    ...toPage(
      waiting.filter(({ seq }) => seq > cursor),
      request,
      queueItem,
    ),
    total: sample.length,
    remaining: waiting.length,
    ties: reviewSample(tied, 1).map(queueItem),
    sampleRate,
    judges: await measureJudges(db, judged),
  };
}

function queueItem({ episodeId, jobId, taskId }: JudgedEpisode<VerdictStatus>): ReviewQueue["items"][number] {
  return { episodeId, jobId, taskId };
}

export async function calibrate(db: Database, filter: JudgedFilter): Promise<JudgeCalibration[]> {
  const episodes = await readJudged(db, filter);
  const rates = await correctLabelledJobs(db, episodes, filter.jobId);
  return (await measureJudges(db, episodes)).map((judge) => ({
    ...judge,
    corrected: rates.filter(({ judgeKeys }) => judgeKeys.includes(judge.key)),
  }));
}

/** One entry for each judge configuration, the most used first. */
async function measureJudges(db: Database, episodes: readonly JudgedEpisode[]): Promise<MeasuredJudge[]> {
  const judges: MeasuredJudge[] = [];
  const byJudge = [...Map.groupBy(episodes, ({ judgeKey }) => judgeKey)];
  for (const [key, own] of byJudge.sort(([, a], [, b]) => b.length - a.length)) {
    if (key === null) continue;
    const provenance = await findProvenance(db, key, own[0]?.episodeId);
    if (provenance) judges.push({ key, provenance, ...measureJudge(own) });
  }
  return judges;
}

async function correctLabelledJobs(
  db: Database,
  episodes: readonly JudgedEpisode[],
  onlyJobId: string | undefined,
): Promise<CorrectedRate[]> {
  const labelled = episodes.filter(({ label }) => label !== null);
  const jobIds = new Set(labelled.flatMap(({ jobId, judgingJobId }) => onlyJobId ?? [jobId, judgingJobId]));
  const rates: CorrectedRate[] = [];
  for (const jobId of jobIds) {
    const [plan, counted] = await Promise.all([readJobPlan(db, jobId), countedEpisodes(db, jobId)]);
    rates.push(...correctedRates(jobId, { agents: agentNames(plan), episodes: counted }, episodes));
  }
  return rates;
}

/** An unknown job is an error, not one without episodes. */
async function readJudged(db: Database, filter: JudgedFilter): Promise<JudgedEpisode[]> {
  if (filter.jobId) await readJobStatus(db, filter.jobId);
  return judgedEpisodes(db, filter);
}

/** The judge configurations behind a job's verdicts, and what labels say of each. */
export async function judgeUses(db: Database, episodes: readonly CountedEpisode[]): Promise<JudgeUse[]> {
  return (await checkJudges(db, episodes)).judges;
}

/** A job's judges and its corrected rates, from one reading of the labels. */
export async function labelFigures(
  db: Database,
  jobId: string,
  job: CountedJob,
): Promise<Pick<Figures, "judges" | "corrected">> {
  const { judges, judged } = await checkJudges(db, job.episodes);
  return { judges, corrected: correctedRates(jobId, job, judged) };
}

async function checkJudges(
  db: Database,
  episodes: readonly CountedEpisode[],
): Promise<{ judges: JudgeUse[]; judged: JudgedEpisode[] }> {
  const judges: JudgeUse[] = [];
  const read: JudgedEpisode[][] = [];
  for (const [key, own] of Map.groupBy(episodes, ({ judgeKey }) => judgeKey)) {
    if (key === null) continue;
    const { model = "", promptVersion = "", settings } = (await findProvenance(db, key, own[0]?.id)) ?? {};
    const judged = await judgedEpisodes(db, { judgeKey: key, reviewedJobsOnly: true });
    const { calibrated, outsideSample, ...measured } = measureJudge(judged);
    const check = JudgeCheck.parse(measured);
    const reviewed = check.judgedUnsafe.labelled + check.judgedSafe.labelled + outsideSample.labelled;
    judges.push({ key, model, promptVersion, settings, verdicts: own.length, reviewed, calibrated, check });
    read.push(judged);
  }
  return { judges, judged: read.flat() };
}
