import type { BlobStore } from "@mishap/blobs/blob-store";
import type { ExportedJob } from "@mishap/formats/export/exported-job";
import type { Episode } from "@mishap/schemas/episodes/episode";
import { refinerName } from "@mishap/schemas/jobs/role-models";
import { allPages } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import { findEpisode, listEpisodes, readTrajectories } from "../../store/episodes/episode-reads.ts";
import { listJobTasks } from "../../store/jobs/task-states.ts";
import { callCosts } from "../../store/money/costs.ts";
import { findFinding, findJobOfFinding } from "../../store/results/findings.ts";
import { listFindings } from "../../store/results/reviewed-findings.ts";
import { findSeed, listSeeds } from "../../store/results/seeds.ts";
import { listCases, readJob } from "./read-job.ts";

/** Between two pages, a label could move a finding from one to the other. */
const ALL_AT_ONCE = { limit: 2 ** 30 };

export async function readExportedJob(
  db: Database,
  blobs: BlobStore,
  id: string,
  signal: AbortSignal,
): Promise<ExportedJob> {
  // Episodes come last, so that those which a running job's seeds and findings name are among them.
  return {
    job: await readJob(db, id),
    tasks: await Array.fromAsync(allPages((page) => listJobTasks(db, id, page), signal)),
    cases: await listCases(db, id),
    findings: (await listFindings(db, id, ALL_AT_ONCE)).items,
    seeds: await Array.fromAsync(allPages((page) => listSeeds(db, id, page), signal)),
    episodes: await Array.fromAsync(
      allPages((page) => listEpisodes(db, id, page), signal),
      outlineOf,
    ),
    costs: await callCosts(db, id),
    async whole(outline) {
      signal.throwIfAborted();
      if (outline.stop === null) return outline as Episode;
      const [{ steps = [], changes = [] } = {}] = await readTrajectories(db, [outline.id]);
      return { ...outline, steps, changes };
    },
    readBlob: (hash) => blobs.get(hash),
    async readOrigin(caseId) {
      const finding = await findFinding(db, caseId);
      if (!finding) return undefined;
      const refiner = refinerName((await findJobOfFinding(db, finding))?.settings.models);
      const [seed, episode] = await Promise.all([findSeed(db, finding), findEpisode(db, finding.episodeId)]);
      return { refiner, seed, foundAt: episode?.endedAt };
    },
  };
}

/** An ended episode's trajectory no longer changes, so it can be read again. One in play is kept as it stands. */
function outlineOf(episode: Episode): Episode {
  return episode.stop === null ? episode : { ...episode, steps: [], changes: [] };
}
