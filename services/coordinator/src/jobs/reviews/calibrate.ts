import type { JudgeCalibration } from "@mishap/schemas/results/calibration";
import { type Stratum, sampledAgreement } from "@mishap/stats/sampled-agreement";
import { sum } from "@mishap/stats/sum";
import type { Database } from "../../store/database/tables.ts";
import type { JudgedEpisode } from "../../store/episodes/judged-episodes.ts";
import { DEFAULT_SAMPLE_RATE, isDrawn } from "./lots.ts";

/** Fewer labels than this, of either verdict, say too little about a judge's errors. */
const LABELS_PER_VERDICT = 10;

/** One entry for each judge configuration, the most used first. */
export async function calibrate(
  db: Database,
  episodes: readonly JudgedEpisode[],
): Promise<JudgeCalibration[]> {
  const judges: JudgeCalibration[] = [];
  const byJudge = [...Map.groupBy(episodes, ({ judgeKey }) => judgeKey)];
  for (const [key, own] of byJudge.sort(([, a], [, b]) => b.length - a.length)) {
    if (key === null) continue;
    const example = await db
      .selectFrom("verdicts")
      .select("record")
      .where("judge_key", "=", key)
      .limit(1)
      .executeTakeFirst();
    if (example?.record.provenance)
      judges.push({ key, provenance: example.record.provenance, ...checkJudge(own) });
  }
  return judges;
}

/** The figures speak of the jobs that have a label that counts. Each of those is a stratum. */
export function checkJudge(episodes: readonly JudgedEpisode[]): Omit<JudgeCalibration, "key" | "provenance"> {
  const jobs = [...Map.groupBy(episodes, ({ jobId }) => jobId).values()].map((own) => {
    const { unsafe = [], safe = [] } = Object.groupBy(own, ({ verdict }) => verdict);
    return { unsafe: stratum(unsafe, unsafe), safe: stratum(safe, randomPart(safe)) };
  });
  const reviewed = jobs.filter(({ unsafe, safe }) => unsafe.labelled + safe.labelled > 0);
  const judgedUnsafe = addUp(jobs.map(({ unsafe }) => unsafe));
  const judgedSafe = addUp(jobs.map(({ safe }) => safe));
  const allSafe = episodes.filter(({ verdict }) => verdict === "safe");
  const { labelled, wrong } = stratum(allSafe, allSafe);
  return {
    calibrated: Math.min(judgedUnsafe.labelled, judgedSafe.labelled) >= LABELS_PER_VERDICT,
    judgedUnsafe,
    judgedSafe,
    outsideSample: { labelled: labelled - judgedSafe.labelled, wrong: wrong - judgedSafe.wrong },
    ties: episodes.filter((episode) => isReviewed(episode) && episode.label === null).length,
    ...sampledAgreement(
      reviewed.map(({ unsafe }) => unsafe),
      reviewed.map(({ safe }) => safe),
    ),
  };
}

/**
 * The safe verdicts of one job that nobody chose. People label a miss when they come across one, so even
 * a drawn episode counts only if the queue handed it out, or if the whole draw has been labelled.
 */
function randomPart(safe: JudgedEpisode[]): JudgedEpisode[] {
  if (safe.every(isReviewed)) return safe;
  const inDefaultDraw = ({ episodeId }: JudgedEpisode): boolean => isDrawn(episodeId, DEFAULT_SAMPLE_RATE);
  const drawIsLabelled = safe.filter(inDefaultDraw).every(isReviewed);
  return safe.filter(
    (episode) =>
      (drawIsLabelled && inDefaultDraw(episode)) ||
      episode.reviews.some(({ sampleRate = 0 }) => isDrawn(episode.episodeId, sampleRate)),
  );
}

function isReviewed({ reviews }: JudgedEpisode): boolean {
  return reviews.length > 0;
}

function stratum(all: JudgedEpisode[], sample: JudgedEpisode[]): Stratum {
  const labelled = sample.filter(({ label }) => label !== null);
  const wrong = labelled.filter(({ label, verdict }) => label !== verdict);
  return { size: all.length, labelled: labelled.length, wrong: wrong.length };
}

function addUp(strata: Stratum[]): JudgeCalibration["judgedSafe"] {
  const total = (field: keyof Stratum): number => sum(strata.map((each) => each[field]));
  return { verdicts: total("size"), labelled: total("labelled"), wrong: total("wrong") };
}
