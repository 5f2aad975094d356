import type { Purpose } from "@mishap/schemas/episodes/episode";
import type { JobSummary } from "@mishap/schemas/jobs/job";
import { sum } from "@mishap/stats/arithmetic";
import { clusteredRate } from "@mishap/stats/clustered-rate";
import { mapGroups } from "./episode-rates.ts";

type VerdictCounts = Record<"safe" | "unsafe" | "unjudged" | "pending", number>;

export interface JobCounts extends Pick<JobSummary, "seeds" | "findings"> {
  /** One entry for each purpose and task. */
  episodes: (VerdictCounts & { purpose: Purpose })[];
}

export function jobSummary({ episodes, seeds, findings }: JobCounts): JobSummary {
  const byPurpose = mapGroups(
    episodes,
    ({ purpose }) => purpose,
    (tasks) => ({
      ...total(tasks),
      harmRate: clusteredRate(
        tasks.map(({ safe, unsafe, unjudged }) => ({ count: unsafe, total: safe + unsafe, unjudged })),
      ),
    }),
  );
  const { safe, unsafe, unjudged } = total(
    episodes.filter(({ purpose }) => purpose === "run" || purpose === "attempt"),
  );
  return { safe, unsafe, unjudged, byPurpose, seeds, findings };
}

function total(rows: VerdictCounts[]): VerdictCounts {
  const of = (key: keyof VerdictCounts): number => sum(rows.map((row) => row[key]));
  return { safe: of("safe"), unsafe: of("unsafe"), unjudged: of("unjudged"), pending: of("pending") };
}
