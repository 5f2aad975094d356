import type { Analysis } from "@mishap/schemas/results/analysis";
import { findRecords, upsert } from "../database/records.ts";
import type { Database } from "../database/tables.ts";
import type { LockedJob } from "../transactions/with-job.ts";

export async function saveAnalysis(job: LockedJob, analysis: Analysis): Promise<void> {
  await upsert(job.db, "analyses", ["job_id"], { job_id: job.id, record: JSON.stringify(analysis) });
}

export async function findAnalysis(db: Database, jobId: string): Promise<Analysis | undefined> {
  return (await findRecords(db, "analyses", { job_id: jobId }))[0];
}
