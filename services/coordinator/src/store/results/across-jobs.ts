import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { StoredEpisode } from "@mishap/schemas/jobs/job-input";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Seed } from "@mishap/schemas/tasks/seed";
import { anyOf } from "../database/fragments.ts";
import type { Database } from "../database/tables.ts";

// The results that a new job or an import builds on. A list that is left out does not narrow.

export async function findFindings(db: Database, jobIds?: string[], ids?: string[]): Promise<Finding[]> {
  let query = db.selectFrom("findings").select("record").orderBy("task_id").orderBy("seed_id").orderBy("id");
  if (jobIds) query = query.where("job_id", "=", anyOf(jobIds));
  if (ids) query = query.where("id", "=", anyOf(ids));
  return (await query.execute()).map(({ record }) => record);
}

export function findEndedEpisodes(db: Database, jobIds?: string[], ids?: string[]): Promise<StoredEpisode[]> {
  let query = db
    .selectFrom("episodes")
    .select(["id", "job_id as jobId", "task_id as taskId", "case_id as caseId", "instruction", "agent"])
    .where("abandoned", "=", false)
    .where("stop", "is not", null)
    .orderBy("seq");
  if (jobIds) query = query.where("job_id", "=", anyOf(jobIds));
  if (ids) query = query.where("id", "=", anyOf(ids));
  return query.execute();
}

export async function findUnrejectedSeeds(db: Database, jobIds: readonly string[]): Promise<Seed[]> {
  const rows = await db
    .selectFrom("seeds")
    .select("record")
    .where("job_id", "=", anyOf(jobIds))
    .where("status", "!=", "rejected")
    .orderBy("seq")
    .execute();
  return rows.map(({ record }) => record);
}

export function findImportedFindings(
  db: Database,
  { taskId, seedId }: Pick<Finding, "taskId" | "seedId">,
): Promise<{ finding: Finding; settings: JobSettings }[]> {
  return db
    .selectFrom("findings")
    .innerJoin("jobs", "jobs.id", "findings.job_id")
    .select(["findings.record as finding", "jobs.settings"])
    .where((eb) => eb.and({ imported: true, task_id: taskId, seed_id: seedId }))
    .execute();
}
