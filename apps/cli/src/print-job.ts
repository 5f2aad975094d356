import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Job } from "@mishap/schemas/jobs/job";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { FindingGroup } from "@mishap/schemas/results/finding";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { type CoordinatorClient, jobPath } from "./client/coordinator-client.ts";
import { type OutputOptions, printResult } from "./output.ts";
import { renderJob } from "./render/render-job.ts";

/** The summary counts every episode; the listing needs only enough to fill a screen. */
const MOST_EPISODES = 200;

export async function printJob(client: CoordinatorClient, job: Job, options: OutputOptions): Promise<void> {
  const list = async <Item>(part: string, most?: number): Promise<Item[]> =>
    (await client.list<Item>(jobPath(job.id, part), most)).items;
  await printResult(options, job, async () => {
    const hasAnalysis = job.kind === "analyze" && job.status === "succeeded";
    const [groups, seeds, analysis, ...episodes] = await Promise.all([
      list<FindingGroup>("finding-groups"),
      list<Seed>("seeds"),
      hasAnalysis ? client.get<Analysis>(jobPath(job.id, "analysis")) : undefined,
      ...["unsafe", "unjudged", "safe"].map((verdict) =>
        list<Episode>(`episodes?verdict=${verdict}`, MOST_EPISODES),
      ),
    ]);
    return renderJob({ job, groups, seeds, analysis, episodes: episodes.flat() });
  });
}
