import type { JobProblem, JobSettings } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import { sql } from "kysely";
import { noteBlobs } from "../blobs/job-blobs.ts";
import type { Database } from "../database/tables.ts";
import { addProblem } from "../results/problems.ts";
import { type EventfulJob, storeEvents } from "../transactions/events.ts";
import type { LockedJob } from "../transactions/with-job.ts";

interface NewJob extends JobPlan {
  id: string;
  idempotencyKey: string | undefined;
  requestHash: string;
  problems: JobProblem[];
  blobs: string[];
}

/** Stores nothing, and gives false, if another job has the idempotency key. */
export function queueNewJob(database: Database, given: NewJob): Promise<boolean> {
  const { id, settings, input } = given;
  return database.transaction().execute(async (db) => {
    const added = await db
      .insertInto("jobs")
      .values({
        id,
        kind: settings.kind,
        status: "queued",
        settings: JSON.stringify(settings),
        input: JSON.stringify(input),
        task_count: input.tasks.length,
        idempotency_key: given.idempotencyKey,
        request_hash: given.requestHash,
      })
      .onConflict((conflict) => conflict.column("idempotency_key").doNothing())
      .returning("id")
      .executeTakeFirst();
    if (!added) return false;
    const job: EventfulJob = { db, id, events: [{ type: "job", status: "queued", reason: null }] };
    await noteBlobs(job, given.blobs);
    for (const problem of given.problems) await addProblem(job, problem);
    await storeEvents(job);
    return true;
  });
}

export async function saveSettings({ db, id }: LockedJob, settings: JobSettings): Promise<void> {
  await db
    .updateTable("jobs")
    .set({ settings: JSON.stringify(settings) })
    .where("id", "=", id)
    .execute();
}

/** Every row of the job goes with it. Its blobs become loose. */
export async function removeJob({ db, id }: LockedJob): Promise<void> {
  await sql`insert into loose_blobs (hash) select hash from job_blobs where job_id = ${id} on conflict do nothing`.execute(
    db,
  );
  await db.deleteFrom("jobs").where("id", "=", id).execute();
}
