import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import { sql } from "kysely";
import type { Database } from "../database/tables.ts";

/** Values that mean nothing, but differ once something has happened. */
export interface Marks {
  /** One for each job that has not ended. It follows the job's events and its spending. */
  open: { id: string; kind: JobKind; mark: string }[];
  /** Follows which jobs there are, their ends, and the labels. */
  rest: string;
}

export async function readMarks(db: Database): Promise<Marks> {
  const open = await db
    .selectFrom("jobs")
    .select(["id", "kind", sql<string>`concat_ws(' ', last_event, spent_usd)`.as("mark")])
    .where("ended_at", "is", null)
    .execute();
  const { rows } = await sql<{ mark: string }>`
    select concat_ws(' ', count(*), max(seq), sum(last_event) filter (where ended_at is not null)) as mark from jobs
    union all select concat_ws(' ', count(*), max(seq)) from reviews
  `.execute(db);
  return { open, rest: rows.map(({ mark }) => mark).join() };
}
