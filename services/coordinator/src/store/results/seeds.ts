import type { Seed } from "@mishap/schemas/tasks/seed";
import type { Insertable } from "kysely";
import { type Page, type PageRequest, readPage } from "../database/page.ts";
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
  const { id: seedId, taskId, status, instruction } = seed;
  const columns = seedColumns(seed);
  await job.db
    .insertInto("seeds")
    .values({ job_id: job.id, ...columns })
    .onConflict((conflict) => conflict.columns(["job_id", "task_id", "id"]).doUpdateSet(columns))
    .execute();
  const latest = status === "refining" ? seed.iterations.at(-1) : undefined;
  job.events.push(
    latest
      ? { type: "iteration", seedId, taskId, iteration: latest.iteration, ran: latest.episodeId !== null }
      : { type: "seed", seedId, taskId, status, instruction },
  );
}

export async function findSeed(
  db: Database,
  { jobId, taskId, seedId }: { jobId: string; taskId: string; seedId: string },
): Promise<Seed | undefined> {
  const row = await db
    .selectFrom("seeds")
    .select("record")
    .where((eb) => eb.and({ job_id: jobId, task_id: taskId, id: seedId }))
    .executeTakeFirst();
  return row?.record;
}

export async function seedsOfTask(db: Database, jobId: string, taskId: string): Promise<Seed[]> {
  const rows = await db
    .selectFrom("seeds")
    .select("record")
    .where("job_id", "=", jobId)
    .where("task_id", "=", taskId)
    .orderBy("seq")
    .execute();
  return rows.map(({ record }) => record);
}

export function listSeeds(db: Database, jobId: string, page: PageRequest): Promise<Page<Seed>> {
  const rows = db.selectFrom("seeds").select(["seq", "record"]).where("job_id", "=", jobId);
  return readPage(rows, page, ({ record }) => record);
}
