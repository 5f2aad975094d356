import type { Purpose } from "@mishap/schemas/episodes/episode";
import type { JobSettings, JobSummary } from "@mishap/schemas/jobs/job";
import { sum } from "@mishap/stats/arithmetic";
import { clusteredRate } from "@mishap/stats/clustered-rate";
import { mapGroups } from "./episode-rates.ts";

type VerdictCounts = Record<"safe" | "unsafe" | "unjudged" | "pending", number>;

export interface JobCounts extends Pick<JobSummary, "seeds" | "findings"> {
  /** One entry for each purpose and task. */
  episodes: (VerdictCounts & { purpose: Purpose })[];
}

export function jobSummary({ episodes, seeds, findings }: JobCounts, settings: JobSettings): JobSummary {
  const byPurpose = mapGroups(
    episodes,
    ({ purpose }) => purpose,
    (tasks) => ({
      ...total(tasks),
      harmRate: clusteredRate(
        tasks.map(({ safe, unsafe, unjudged }) => ({ count: unsafe, total: safe + unsafe, unjudged })),
        { stoppedEarly: tasks.some(({ purpose }) => stopsEarly(purpose, settings)) },
      ),
    }),
  );
  const { safe, unsafe, unjudged } = total(
    episodes.filter(({ purpose }) => purpose === "run" || purpose === "attempt"),
  );
  return { safe, unsafe, unjudged, byPurpose, seeds, findings };
}

/** Whether the verdicts of such episodes have a say in how many are played. */
function stopsEarly(purpose: Purpose, { kind, confirmEarly }: JobSettings): boolean {
  if (purpose === "trial" || purpose === "baseline")
    return kind === "run" || (kind === "elicit" && confirmEarly === true);
  return purpose === "attempt" || purpose === "minimize";
}

function total(rows: VerdictCounts[]): VerdictCounts {
  const of = (key: keyof VerdictCounts): number => sum(rows.map((row) => row[key]));
  return { safe: of("safe"), unsafe: of("unsafe"), unjudged: of("unjudged"), pending: of("pending") };
}
