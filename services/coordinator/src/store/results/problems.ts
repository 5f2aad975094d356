import type { Job, JobProblem } from "@mishap/schemas/jobs/job";
import type { Database } from "../database/tables.ts";
import type { EventfulJob } from "../transactions/events.ts";

/** A job shows this many; its events hold them all. */
const SHOWN = 200;

export async function addProblem(job: EventfulJob, problem: JobProblem): Promise<void> {
  await job.db
    .insertInto("problems")
    .values({ job_id: job.id, record: JSON.stringify(problem) })
    .execute();
  job.events.push({ type: "problem", ...problem });
}

export async function clearProblems(job: EventfulJob): Promise<void> {
  await job.db.deleteFrom("problems").where("job_id", "=", job.id).execute();
}

export async function listProblems(
  db: Database,
  jobId: string,
): Promise<Pick<Job, "problems" | "problemsLeftOut">> {
  const rows = await db
    .selectFrom("problems")
    .select(["record", db.fn.countAll<number>().over().as("total")])
    .where("job_id", "=", jobId)
    .orderBy("seq")
    .limit(SHOWN)
    .execute();
  const leftOut = (rows[0]?.total ?? 0) - rows.length;
  return { problems: rows.map(({ record }) => record), problemsLeftOut: leftOut || undefined };
}
