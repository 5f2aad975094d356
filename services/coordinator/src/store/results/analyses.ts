import type { Analysis } from "@mishap/schemas/results/analysis";
import type { Database } from "../database/tables.ts";
import type { LockedJob } from "../transactions/with-job.ts";

export async function saveAnalysis(job: LockedJob, analysis: Analysis): Promise<void> {
  const record = JSON.stringify(analysis);
  await job.db
    .insertInto("analyses")
    .values({ job_id: job.id, record })
    .onConflict((conflict) => conflict.column("job_id").doUpdateSet({ record }))
    .execute();
}

export async function findAnalysis(db: Database, jobId: string): Promise<Analysis | undefined> {
  return (await db.selectFrom("analyses").select("record").where("job_id", "=", jobId).executeTakeFirst())
    ?.record;
}
