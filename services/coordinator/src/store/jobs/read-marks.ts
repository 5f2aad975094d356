import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import { sql } from "kysely";
import type { Database } from "../database/tables.ts";

/** Values that mean nothing, but differ once something has happened. */
export interface Marks {
  /** One for each job that has not ended. It follows the job's events, its spending and its budget. */
  open: { id: string; kind: JobKind; mark: string }[];
  /** Follows which jobs there are, their ends, what is billed to them afterwards, and the labels. */
  rest: string;
}

export async function readMarks(db: Database): Promise<Marks> {
  const open = await db
    .selectFrom("jobs")
    .select([
      "id",
      "kind",
      sql<string>`concat_ws(' ', last_event, spent_usd, md5(settings::text))`.as("mark"),
    ])
    .where("ended_at", "is", null)
    .execute();
  // A sequence remembers a row that came and went between two readings.
  const { rows } = await sql<{ mark: string }>`
    select concat_ws(' ', count(*), sum(last_event), sum(spent_usd::numeric)) as mark from jobs where ended_at is not null
    union all select concat_ws(' ', count(*), pg_sequence_last_value('jobs_seq_seq')) from jobs
    union all select concat_ws(' ', count(*), pg_sequence_last_value('reviews_seq_seq')) from reviews
  `.execute(db);
  return { open, rest: rows.map(({ mark }) => mark).join() };
}
