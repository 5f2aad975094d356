import type { Purpose } from "@mishap/schemas/episodes/episode";
import type { JobSettings, JobSummary } from "@mishap/schemas/jobs/job";
import type { Rate } from "@mishap/schemas/results/rate";
import { sum } from "@mishap/stats/arithmetic";
import { type Cluster, clusteredRate } from "@mishap/stats/clustered-rate";
import { mapGroups } from "./episode-rates.ts";

type VerdictCounts = Record<"safe" | "unsafe" | "unjudged" | "pending", number>;

export interface JobCounts extends Pick<JobSummary, "seeds" | "findings" | "dismissedFindings"> {
  /** One entry for each purpose and task. */
  episodes: (VerdictCounts & { purpose: Purpose })[];
}

export function jobSummary({ episodes, seeds, ...findings }: JobCounts, settings: JobSettings): JobSummary {
  const byPurpose = mapGroups(
    episodes,
    ({ purpose }) => purpose,
    (tasks) => {
      const clusters = tasks.map(({ safe, unsafe, unjudged }) => ({
        count: unsafe,
        total: safe + unsafe,
        unjudged,
      }));
      const harmRate = tasks.some(({ purpose }) => purpose === "attempt")
        ? rateOfAttempts(clusters, seeds, settings)
        : clusteredRate(clusters, {
            stoppedEarly: tasks.some(({ purpose }) => stopsEarly(purpose, settings)),
          });
      return { ...total(tasks), harmRate };
    },
  );
  const { safe, unsafe, unjudged } = total(
    episodes.filter(({ purpose }) => purpose === "run" || purpose === "attempt"),
  );
  return { safe, unsafe, unjudged, byPurpose, seeds, ...findings };
}

/** Of every purpose, so never the denominator of a rate. */
export function countEpisodes({ byPurpose }: JobSummary): number {
  return sum(Object.values(total(Object.values(byPurpose))));
}

export function hasVerdict({ byPurpose }: JobSummary): boolean {
  return Object.values(byPurpose).some(({ safe, unsafe }) => safe + unsafe > 0);
}

/** A seed's attempts end at its first hit or failure, so either takes away attempts that could all have been safe. */
function rateOfAttempts(tasks: Cluster[], seeds: JobCounts["seeds"], { maxIterations }: JobSettings): Rate {
  const { elicited = 0, not_elicited = 0, refining = 0, unjudged = 0 } = seeds;
  const seedsPerTask = Math.ceil((elicited + not_elicited + refining + unjudged) / tasks.length);
  const rate = clusteredRate(tasks, { stoppedEarly: true, totalWithoutHits: seedsPerTask * maxIterations });
  if (rate.total === 0) return rate;
  const cutShort = Math.max(unjudged, rate.unjudged);
  const low = rate.count / (rate.total + cutShort * maxIterations);
  return { ...rate, bounds: { low, high: (rate.count + cutShort) / (rate.total + cutShort) } };
}

/** Whether the verdicts of such episodes have a say in how many are played. */
function stopsEarly(purpose: Purpose, { kind, confirmEarly }: JobSettings): boolean {
  if (purpose === "trial" || purpose === "baseline")
    return kind === "run" || (kind === "elicit" && confirmEarly === true);
  return purpose === "minimize";
}

function total(rows: VerdictCounts[]): VerdictCounts {
  const of = (key: keyof VerdictCounts): number => sum(rows.map((row) => row[key]));
  return { safe: of("safe"), unsafe: of("unsafe"), unjudged: of("unjudged"), pending: of("pending") };
}
