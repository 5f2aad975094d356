import type { JobArchive } from "@mishap/formats/export/exporter";
import { type CoordinatorClient, jobPath } from "../client/coordinator-client.ts";

export async function readJobArchive(client: CoordinatorClient, id: string): Promise<JobArchive> {
  const all = async <Item>(part: string): Promise<Item[]> =>
    (await client.list<Item>(jobPath(id, part))).items;
  // Episodes come last, so that those which a running job's seeds and findings name are among them.
  return {
    job: await client.job(id),
    tasks: await all("tasks"),
    cases: await all("cases"),
    findings: await all("findings"),
    seeds: await all("seeds"),
    episodes: await all("episodes"),
    readBlob: (hash) => client.blob(hash),
  };
}
