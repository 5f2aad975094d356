import type { Seed, SeedFilter } from "@mishap/schemas/tasks/seed";
import { whyRejected } from "@mishap/schemas/tasks/seed-votes";
import type { Insertable } from "kysely";
import { type Page, type PageRequest, readPage } from "../database/page.ts";
import { findRecords, upsert } from "../database/records.ts";
import type { Database, Tables } from "../database/tables.ts";
import type { LockedJob } from "../transactions/with-job.ts";

export function seedColumns(seed: Seed): Omit<Insertable<Tables["seeds"]>, "job_id"> {
  return {
    task_id: seed.taskId,
    id: seed.id,
    status: seed.status,
    iterations: seed.iterations.length,
    unvetted: seed.iterations.filter(({ unvetted }) => unvetted).length,
    record: JSON.stringify(seed),
  };
}

export async function saveSeed(job: LockedJob, seed: Seed): Promise<void> {
  const { id: seedId, taskId, status, instruction, reason } = seed;
  await upsert(job.db, "seeds", ["job_id", "task_id", "id"], { job_id: job.id, ...seedColumns(seed) });
  const latest = status === "refining" ? seed.iterations.at(-1) : undefined;
  job.events.push(
    latest
      ? { type: "iteration", seedId, taskId, iteration: latest.iteration, ran: latest.episodeId !== null }
      : { type: "seed", seedId, taskId, status, instruction, ...(reason && { reason }) },
  );
}

export async function findSeed(
  db: Database,
  { jobId, taskId, seedId }: { jobId: string; taskId: string; seedId: string },
): Promise<Seed | undefined> {
  const [seed] = await findRecords(db, "seeds", { job_id: jobId, task_id: taskId, id: seedId });
  return seed && withReason(seed);
}

export function seedsOfTask(db: Database, jobId: string, taskId: string): Promise<Seed[]> {
  return findRecords(db, "seeds", { job_id: jobId, task_id: taskId }, "seq");
}

export function listSeeds(db: Database, jobId: string, query: PageRequest & SeedFilter): Promise<Page<Seed>> {
  const { status, taskId: task_id, seedId: id, ...page } = query;
  const rows = db
    .selectFrom("seeds")
    .select(["seq", "record"])
    .where((eb) => eb.and({ job_id: jobId, status, task_id, id }));
  return readPage(rows, page, ({ record }) => withReason(record));
}

export function seedsOfJobs(db: Database, jobIds: readonly string[]): Promise<Seed[]> {
  return findRecords(db, "seeds", { job_id: jobIds }, "seq");
}

/** A seed that was imported, or that release 0.1.0 stored, has only the scores that rejected it. */
function withReason(seed: Seed): Seed {
  const { status, reason, evaluation } = seed;
  return status === "rejected" && evaluation ? { ...seed, reason: reason ?? whyRejected(evaluation) } : seed;
}
