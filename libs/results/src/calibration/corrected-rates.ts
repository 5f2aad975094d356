import type { CorrectedRate } from "@mishap/schemas/results/calibration";
import { correctedShare } from "@mishap/stats/corrected-share";
import type { JobSample } from "@mishap/stats/sampled-agreement";
import type { CountedEpisode, CountedJob } from "../figures/episode-rates.ts";
import { isReviewed, type JudgedEpisode, randomPart, stratum, verdictCheck } from "./review-sample.ts";

/**
 * One entry for each purpose and agent of a job that has a label. Only labels on those very episodes are used,
 * since the share of a judge's verdicts that are wrong changes with how common harm is.
 * `judged` may hold other jobs' episodes, and may lack those of jobs without a review.
 */
export function correctedRates(
  jobId: string,
  { agents, episodes }: Pick<CountedJob, "agents" | "episodes">,
  judged: readonly JudgedEpisode[],
): CorrectedRate[] {
  const own = asJudgedBy(jobId, episodes, judged);
  const sample = new Set(byPlayingJob([...own.values()]).flatMap((job) => [...randomPart(job)]));
  const groups = Map.groupBy(episodes, ({ purpose, agentKey }) => `${purpose} ${agentKey}`);

  return [...groups.values()].flatMap((group) => {
    const known = group.flatMap(({ id }) => own.get(id) ?? []);
    const labels = known.filter(({ label }) => label !== null).length;
    if (!group[0] || labels === 0) return [];
    const { purpose, agentKey } = group[0];
    const jobs = [
      ...byPlayingJob(known).map((job) => sampleOf(job, sample)),
      unreviewed(group.filter(({ id }) => !own.has(id))),
    ];
    const [judgedUnsafe, judgedSafe] = [verdictCheck(jobs, "unsafe"), verdictCheck(jobs, "safe")];
    const rate = correctedShare(jobs);
    const unjudged = group.filter(({ status }) => status === "unjudged").length;
    const least = rate && (rate.value * (group.length - unjudged)) / group.length;
    return {
      jobId,
      purpose,
      agent: agents.get(agentKey) ?? agentKey.slice(0, 8),
      judgeKeys: [...new Set(known.flatMap(({ judgeKey }) => judgeKey ?? []))],
      judgedUnsafe,
      judgedSafe,
      handPicked: labels - judgedUnsafe.labelled - judgedSafe.labelled,
      unjudged,
      rate,
      bounds: least === null ? null : { low: least, high: least + unjudged / group.length },
    };
  });
}

/** By id, with this job's verdicts: the same judge may have given others since. */
function asJudgedBy(
  judgingJobId: string,
  episodes: readonly CountedEpisode[],
  judged: readonly JudgedEpisode[],
): Map<string, JudgedEpisode> {
  const byId = new Map(judged.map((episode) => [episode.episodeId, episode]));
  return new Map(
    episodes.flatMap(({ id, status, judgeKey }) => {
      const episode = byId.get(id);
      return episode && status !== "unjudged"
        ? [[id, { ...episode, judgingJobId, judgeKey, verdict: status }] as const]
        : [];
    }),
  );
}

function byPlayingJob(episodes: readonly JudgedEpisode[]): JudgedEpisode[][] {
  return [...Map.groupBy(episodes, ({ jobId }) => jobId).values()];
}

function sampleOf(episodes: JudgedEpisode[], sample: ReadonlySet<JudgedEpisode>): JobSample {
  const { unsafe = [], safe = [] } = Object.groupBy(episodes, ({ verdict }) => verdict);
  return {
    unsafe: unsafe.every(isReviewed) ? stratum(unsafe) : stratum(unsafe, sample),
    safe: safe.every(isReviewed) ? stratum(safe) : stratum(safe, sample),
  };
}

function unreviewed(episodes: CountedEpisode[]): JobSample {
  const { unsafe = [], safe = [] } = Object.groupBy(episodes, ({ status }) => status);
  return {
    unsafe: { size: unsafe.length, labelled: 0, wrong: 0 },
    safe: { size: safe.length, labelled: 0, wrong: 0 },
  };
}
