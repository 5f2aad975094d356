import { contentHash } from "@mishap/runtime/content-hash";
import { sha256 } from "@mishap/runtime/sha256";
import type { ImportedJob } from "@mishap/schemas/jobs/import-bundle";
import type { Database } from "../../store/database/tables.ts";
import { addReview } from "../../store/episodes/reviews.ts";
import { addImportedJob } from "../../store/imports/imported-jobs.ts";

/** Stores results that were made elsewhere as a job, and gives its id. Call it in a transaction. */
export async function importJob(db: Database, given: ImportedJob): Promise<string> {
  // Reviews stay out of the id, so that importing again with more of them adds to the same job.
  const hash = contentHash({ ...given, episodes: given.episodes.map((each) => ({ ...each, reviews: [] })) });
  const jobId = hash.slice(0, 12);
  const job = withOwnIds(given, jobId);
  await addImportedJob(db, job, jobId, hash);
  for (const { id, reviews } of job.episodes)
    for (const review of reviews) await addReview(db, contentHash([id, review]), id, review);
  return jobId;
}

/** The ids in other tools' files are unique only within one run. */
function withOwnIds(job: ImportedJob, jobId: string): ImportedJob {
  const own = (id: string): string => sha256(`${jobId}/${id}`).slice(0, 16);
  return {
    ...job,
    episodes: job.episodes.map((episode) => ({ ...episode, id: own(episode.id) })),
    seeds: job.seeds.map((seed) => ({
      ...seed,
      iterations: seed.iterations.map((each) => ({
        ...each,
        episodeId: each.episodeId && own(each.episodeId),
      })),
    })),
    findings: job.findings.map((each) => ({ ...each, id: own(each.id), episodeId: own(each.episodeId) })),
  };
}
