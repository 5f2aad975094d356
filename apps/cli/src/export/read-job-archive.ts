import type { CoordinatorClient } from "@mishap/client";
import type { JobArchive } from "@mishap/formats/export/exporter";

export async function readJobArchive(client: CoordinatorClient, id: string): Promise<JobArchive> {
  // Episodes come last, so that those which a running job's seeds and findings name are among them.
  return {
    job: await client.job(id),
    tasks: (await client.tasks(id)).items,
    cases: (await client.cases(id)).items,
    findings: (await client.findings(id)).items,
    seeds: (await client.seeds(id)).items,
    episodes: (await client.episodes(id)).items,
    readBlob: (hash) => client.blob(hash),
  };
}
