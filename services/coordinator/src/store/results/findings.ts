import type { Finding } from "@mishap/schemas/results/finding";
import type { Insertable } from "kysely";
import type { Database, Tables } from "../database/tables.ts";
import type { LockedJob } from "../transactions/with-job.ts";

export function findingColumns(finding: Finding): Insertable<Tables["findings"]> {
  const { id, jobId, taskId, seedId, episodeId, status } = finding;
  return {
    id,
    job_id: jobId,
    task_id: taskId,
    seed_id: seedId,
    episode_id: episodeId,
    status,
    record: JSON.stringify(finding),
  };
}

export async function saveFinding(job: LockedJob, finding: Finding): Promise<void> {
  const { id, seedId, taskId, status } = finding;
  const columns = findingColumns(finding);
  await job.db
    .insertInto("findings")
    .values(columns)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(columns))
    .execute();
  job.events.push({ type: "finding", findingId: id, seedId, taskId, status });
}

export async function findFinding(db: Database, id: string): Promise<Finding | undefined> {
  return (await db.selectFrom("findings").select("record").where("id", "=", id).executeTakeFirst())?.record;
}

export async function allFindings(db: Database, jobId: string): Promise<Finding[]> {
  const rows = await db
    .selectFrom("findings")
    .select("record")
    .where("job_id", "=", jobId)
    .orderBy("id")
    .execute();
  return rows.map(({ record }) => record);
}
