import type { Episode } from "@mishap/schemas/episodes/episode";
import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { Finding } from "@mishap/schemas/results/finding";
import type { StoredFinding } from "@mishap/schemas/results/stored-finding";
import { type Insertable, sql } from "kysely";
import { findRecords, upsert } from "../database/records.ts";
import type { Database, Tables } from "../database/tables.ts";
import type { LockedJob } from "../transactions/with-job.ts";
import { storedFinding } from "./stored-finding.ts";

export function findingColumns(finding: StoredFinding): Insertable<Tables["findings"]> {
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
  await upsert(job.db, "findings", ["id"], findingColumns(finding));
  job.events.push({ type: "finding", findingId: id, seedId, taskId, status });
}

/** The finding may be another job's. */
export async function amendFinding(
  job: LockedJob,
  { id, jobId }: Finding,
  change: (stored: Finding) => Partial<Finding>,
): Promise<void> {
  await lockFindings(job.db, jobId);
  const stored = await findFinding(job.db, id);
  if (stored) await saveFinding(job, { ...stored, ...change(stored) });
}

/** Changes only records and makes no events, so it is not for changes of status. */
export async function reviseFindings(
  db: Database,
  jobId: string,
  revise: (stored: Finding[]) => Finding[],
): Promise<void> {
  await lockFindings(db, jobId);
  for (const finding of revise(await allFindings(db, jobId)))
    await db
      .updateTable("findings")
      .set({ record: JSON.stringify(finding) })
      .where("id", "=", finding.id)
      .execute();
}

/** Two jobs may reproduce the same findings at once. */
async function lockFindings(db: Database, jobId: string): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtext(${`findings of ${jobId}`}))`.execute(db);
}

export function findJobOfFinding(
  db: Database,
  { jobId }: Finding,
): Promise<{ settings: JobSettings; endedAt: Date | null } | undefined> {
  return db
    .selectFrom("jobs")
    .select(["settings", "ended_at as endedAt"])
    .where("id", "=", jobId)
    .executeTakeFirst();
}

export async function findFinding(db: Database, id: string): Promise<Finding | undefined> {
  return (await readFindings(db, { id }))[0];
}

export function allFindings(db: Database, jobId: string): Promise<Finding[]> {
  return readFindings(db, { job_id: jobId }, "id");
}

/** Either list may be left out. Without both, nothing is found. */
export function findFindings(db: Database, jobIds?: string[], ids?: string[]): Promise<Finding[]> {
  const where = jobIds ? { job_id: jobIds, ...(ids && { id: ids }) } : { id: ids };
  return readFindings(db, where, "task_id", "seed_id", "id");
}

/** That of the episode's seed, or the one that it played again as a case. */
export async function findingsOfEpisode(
  db: Database,
  { jobId, taskId, seedId, caseId }: Episode,
): Promise<Finding[]> {
  const ofSeed = await readFindings(db, { job_id: jobId, task_id: taskId, seed_id: seedId ?? [] });
  return ofSeed.length > 0 ? ofSeed : readFindings(db, { id: caseId ?? [] });
}

async function readFindings(
  db: Database,
  where: Partial<Record<"id" | "job_id" | "task_id" | "seed_id", string | string[]>>,
  ...order: ("id" | "task_id" | "seed_id")[]
): Promise<Finding[]> {
  return (await findRecords(db, "findings", where, ...order)).map(storedFinding);
}

export function findImportedFindings(
  db: Database,
  { taskId, seedId }: Pick<Finding, "taskId" | "seedId">,
): Promise<{ finding: StoredFinding; settings: JobSettings }[]> {
  return db
    .selectFrom("findings")
    .innerJoin("jobs", "jobs.id", "findings.job_id")
    .select(["findings.record as finding", "jobs.settings"])
    .where((eb) => eb.and({ imported: true, task_id: taskId, seed_id: seedId }))
    .execute();
}
