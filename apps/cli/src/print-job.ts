import type { CoordinatorClient } from "@mishap/client/coordinator-client";
import type { Job } from "@mishap/schemas/jobs/job";
import { type OutputOptions, printResult } from "./output.ts";
import { renderJob } from "./render/render-job.ts";

/** The summary counts every episode; the listing needs only enough to fill a screen. */
const MOST_EPISODES = 200;

export async function printJob(client: CoordinatorClient, job: Job, options: OutputOptions): Promise<void> {
  await printResult(options, job, async () => {
    const hasAnalysis = job.kind === "analyze" && job.status === "succeeded";
    const listed = (["unsafe", "unjudged", "safe"] as const).map((verdict) =>
      client.episodes(job.id, { verdict, limit: MOST_EPISODES }),
    );
    const [{ items: groups }, { items: seeds }, analysis, ...pages] = await Promise.all([
      client.findingGroups(job.id),
      client.seeds(job.id),
      hasAnalysis ? client.analysis(job.id) : undefined,
      ...listed,
    ]);
    return renderJob({ job, groups, seeds, analysis, episodes: pages.flatMap(({ items }) => items) });
  });
}
