import type { BlobStore } from "@mishap/blobs/blob-store";
import type { JobRecords } from "@mishap/formats/export/exported-job";
import { modelName } from "@mishap/schemas/common/model-choice";
import { roleModels } from "@mishap/schemas/jobs/role-models";
import { allPages } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import { findEpisode, listEpisodes } from "../../store/episodes/episode-reads.ts";
import { readJobPlan } from "../../store/jobs/job-reads.ts";
import { listJobTasks } from "../../store/jobs/task-states.ts";
import { callCosts } from "../../store/money/costs.ts";
import { findFinding, findJobOfFinding, listFindings } from "../../store/results/findings.ts";
import { findSeed, listSeeds } from "../../store/results/seeds.ts";
import { readJob } from "./read-job.ts";

export async function readJobRecords(
  db: Database,
  blobs: BlobStore,
  id: string,
  signal: AbortSignal,
): Promise<JobRecords> {
  // Episodes come last, so that those which a running job's seeds and findings name are among them.
  return {
    job: await readJob(db, id),
    tasks: await Array.fromAsync(allPages((page) => listJobTasks(db, id, page), signal)),
    cases: (await readJobPlan(db, id)).input.cases ?? [],
    findings: await Array.fromAsync(allPages((page) => listFindings(db, id, page), signal)),
    seeds: await Array.fromAsync(allPages((page) => listSeeds(db, id, page), signal)),
    episodes: allPages((page) => listEpisodes(db, id, page), signal),
    readBlob: (hash) => blobs.get(hash),
    readCosts: () => callCosts(db, id),
    async readOrigin(caseId) {
      const finding = await findFinding(db, caseId);
      if (!finding) return undefined;
      const { refiner } = roleModels((await findJobOfFinding(db, finding))?.settings.models);
      const [seed, episode] = await Promise.all([findSeed(db, finding), findEpisode(db, finding.episodeId)]);
      return { refiner: modelName(refiner), seed, foundAt: episode?.endedAt };
    },
  };
}
