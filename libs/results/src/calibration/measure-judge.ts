import type { MeasuredJudge } from "@mishap/schemas/results/calibration";
import { sampledAgreement } from "@mishap/stats/sampled-agreement";
import { addStrata } from "@mishap/stats/sampled-share";
import { judgeStanding, labelsNeeded } from "./judge-standing.ts";
import { isReviewed, type JudgedEpisode, randomPart, stratum, verdictCheck } from "./review-sample.ts";

/** Each job is sampled apart. Every label on an unsafe verdict counts, however it was chosen. */
export function measureJudge(episodes: readonly JudgedEpisode[]): Omit<MeasuredJudge, "key" | "provenance"> {
  const jobs = [...Map.groupBy(episodes, ({ jobId }) => jobId).values()].map((own) => {
    const { unsafe = [], safe = [] } = Object.groupBy(own, ({ verdict }) => verdict);
    return { unsafe: stratum(unsafe), safe: stratum(safe, randomPart(own)) };
  });
  const safe = addStrata(jobs.map((job) => job.safe));
  const { labelled, wrong } = stratum(episodes.filter(({ verdict }) => verdict === "safe"));
  const { standing, concerns } = judgeStanding(jobs);
  const tied = episodes.filter((episode) => isReviewed(episode) && episode.label === null);
  return {
    calibrated: standing === "good",
    standing,
    concerns,
    judgedUnsafe: verdictCheck(jobs, "unsafe"),
    judgedSafe: verdictCheck(jobs, "safe"),
    outsideSample: { labelled: labelled - safe.labelled, wrong: wrong - safe.wrong },
    ties: tied.length,
    tiedEpisodes: tied.map(({ episodeId }) => episodeId),
    notBlind: episodes.filter((episode) => episode.consensus && !isReviewed(episode)).length,
    labelsNeeded: labelsNeeded(jobs),
    ...sampledAgreement(jobs),
  };
}
