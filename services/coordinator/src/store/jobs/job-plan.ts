import type { JobSettings } from "@mishap/schemas/jobs/job";
import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { Database } from "../database/tables.ts";
import { JobNotFound } from "../transactions/with-job.ts";

/** What a job was asked to do. */
export interface JobPlan {
  settings: JobSettings;
  input: JobInput;
}

export function readJobPlan(db: Database, id: string): Promise<JobPlan> {
  return db
    .selectFrom("jobs")
    .select(["settings", "input"])
    .where("id", "=", id)
    .executeTakeFirstOrThrow(() => new JobNotFound(id));
}
