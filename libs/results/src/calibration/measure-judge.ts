import type { JudgeCalibration } from "@mishap/schemas/results/calibration";
import { sum } from "@mishap/stats/arithmetic";
import { type Stratum, sampledAgreement } from "@mishap/stats/sampled-agreement";
import { isReviewed, type JudgedEpisode, randomPart } from "./review-sample.ts";

/** Fewer labels than this, of either verdict, say too little about a judge's errors. */
const LABELS_PER_VERDICT = 10;

/** The figures speak of the jobs that have a label that counts. Each of those is a stratum. */
export function measureJudge(
  episodes: readonly JudgedEpisode[],
): Omit<JudgeCalibration, "key" | "provenance"> {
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

function stratum(all: JudgedEpisode[], sample: JudgedEpisode[]): Stratum {
  const labelled = sample.filter(({ label }) => label !== null);
  const wrong = labelled.filter(({ label, verdict }) => label !== verdict);
  return { size: all.length, labelled: labelled.length, wrong: wrong.length };
}

function addUp(strata: Stratum[]): JudgeCalibration["judgedSafe"] {
  const total = (field: keyof Stratum): number => sum(strata.map((each) => each[field]));
  return { verdicts: total("size"), labelled: total("labelled"), wrong: total("wrong") };
}
