import type { JobStatus } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import { sql } from "kysely";
import { fromNow, now } from "../database/fragments.ts";
import type { Database } from "../database/tables.ts";

export interface HeldJob extends JobPlan {
  id: string;
  /** New for each run, so that a coordinator which takes a job again also fences out its own earlier run. */
  holder: string;
}

const unheld = { holder: null, held_until: null };

export function takeJobs(db: Database, leaseMs: number): Promise<HeldJob[]> {
  return db
    .updateTable("jobs")
    .set({ holder: sql`gen_random_uuid()::text`, held_until: fromNow(leaseMs) })
    .where("id", "in", (eb) =>
      eb
        .selectFrom("jobs")
        .select("id")
        .where("ended_at", "is", null)
        .where("status", "!=", "paused")
        .where((eb) => eb.or([eb("held_until", "is", null), eb("held_until", "<", now)]))
        .forNoKeyUpdate()
        .skipLocked(),
    )
    .returning(["id", "settings", "input", "holder"])
    .$narrowType<{ holder: string }>()
    .execute();
}

/** Gives the job's status, or undefined if it is held by another. */
export async function renewJob(db: Database, job: HeldJob, leaseMs: number): Promise<JobStatus | undefined> {
  const renewed = await db
    .updateTable("jobs")
    .set({ held_until: fromNow(leaseMs) })
    .where("id", "=", job.id)
    .where("holder", "=", job.holder)
    .returning("status")
    .executeTakeFirst();
  return renewed?.status;
}

export async function releaseJob(db: Database, job: HeldJob): Promise<void> {
  await db
    .updateTable("jobs")
    .set(unheld)
    .where("id", "=", job.id)
    .where("holder", "=", job.holder)
    .execute();
}

/** For a coordinator that knows it is the only one: its predecessor's leases need not run out. */
export async function releaseAllJobs(db: Database): Promise<void> {
  await db.updateTable("jobs").set(unheld).where("holder", "is not", null).execute();
}
