import type { JobEvent } from "@mishap/schemas/jobs/job-event";
import { sql } from "kysely";
import type { Database } from "../database/tables.ts";

/** A transaction about a job. Its events are stored together, at its end. */
export interface EventfulJob {
  db: Database;
  id: string;
  events: JobEvent[];
}

export async function storeEvents({ db, id, events }: EventfulJob): Promise<void> {
  if (events.length === 0) return;
  await sql`
    with counted as (
      update jobs set last_event = last_event + ${events.length} where id = ${id} returning id, last_event
    )
    insert into events (job_id, id, record)
    select id, last_event - ${events.length} + place, record
    from counted, unnest(${events.map((event) => JSON.stringify(event))}::json[]) with ordinality as given (record, place)
  `.execute(db);
}

export function eventsAfter(
  db: Database,
  jobId: string,
  id: number,
): Promise<{ id: number; record: JobEvent }[]> {
  return db
    .selectFrom("events")
    .select(["id", "record"])
    .where("job_id", "=", jobId)
    .where("id", ">", id)
    .orderBy("id")
    .limit(500)
    .execute();
}

/** The newest first. */
export async function latestEvents(db: Database, jobId: string, count: number): Promise<JobEvent[]> {
  const rows = await db
    .selectFrom("events")
    .select("record")
    .where("job_id", "=", jobId)
    .orderBy("id", "desc")
    .limit(count)
    .execute();
  return rows.map(({ record }) => record);
}
