import type { Job, JobSettings, JobStatus, UnjudgedCause } from "@mishap/schemas/jobs/job";
import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import type { Selectable } from "kysely";
import { jobFigures } from "../../jobs/figures/job-figures.ts";
import { type Page, type PageRequest, toPage } from "../database/page.ts";
import type { Database, Tables } from "../database/tables.ts";
import { unjudgedCauses } from "../episodes/unjudged.ts";
import { jobCost } from "../money/costs.ts";
import { listProblems } from "../results/problems.ts";
import { JobNotFound } from "../transactions/with-job.ts";
import { summarizeJob } from "./job-summary.ts";
import { hadOwnFailure } from "./retry-prospects.ts";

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

const columns = [
  "id",
  "seq",
  "status",
  "reason",
  "imported",
  "settings",
  "task_count",
  "created_at",
  "ended_at",
] as const;

export async function readJob(db: Database, id: string): Promise<Job> {
  const row = await db
    .selectFrom("jobs")
    .select(columns)
    .where("id", "=", id)
    .executeTakeFirstOrThrow(() => new JobNotFound(id));
  const [job, figures, causes] = await Promise.all([
    assemble(db, row),
    jobFigures(db, id),
    unjudgedCauses(db, id),
  ]);
  return {
    ...job,
    summary: { ...job.summary, figures },
    unjudgedCauses: causes,
    worthRetrying: await isWorthRetrying(db, job, causes),
  };
}

async function isWorthRetrying(db: Database, job: Job, causes: UnjudgedCause[]): Promise<boolean> {
  const { id, kind, status, imported, problems } = job;
  const ranToItsEnd = (status === "succeeded" || status === "failed") && !imported;
  // The problems of `reproduce` are trials that could not be pooled, which is no failure.
  const hasGaps = causes.length > 0 || (problems.length > 0 && kind !== "reproduce");
  return ranToItsEnd && hasGaps && (await hadOwnFailure(db, id));
}

export async function isImported(db: Database, id: string): Promise<boolean> {
  const row = await db.selectFrom("jobs").select("imported").where("id", "=", id).executeTakeFirst();
  return row?.imported ?? false;
}

export async function readJobStatus(db: Database, id: string): Promise<JobStatus> {
  const row = await db
    .selectFrom("jobs")
    .select("status")
    .where("id", "=", id)
    .executeTakeFirstOrThrow(() => new JobNotFound(id));
  return row.status;
}

/** Newest first. */
export async function listJobs(db: Database, page: PageRequest & { kind?: JobKind }): Promise<Page<Job>> {
  let query = db
    .selectFrom("jobs")
    .select(columns)
    .orderBy("seq", "desc")
    .limit(page.limit + 1);
  if (page.kind) query = query.where("kind", "=", page.kind);
  if (page.cursor !== undefined) query = query.where("seq", "<", page.cursor);
  const { items, next } = toPage(await query.execute(), page);
  return { items: await Promise.all(items.map((row) => assemble(db, row))), next };
}

async function assemble(
  db: Database,
  row: Pick<Selectable<Tables["jobs"]>, (typeof columns)[number]>,
): Promise<Job> {
  const [summary, problems, cost] = await Promise.all([
    summarizeJob(db, row.id),
    listProblems(db, row.id),
    jobCost(db, row.id),
  ]);
  return {
    id: row.id,
    kind: row.settings.kind,
    status: row.status,
    reason: row.reason,
    imported: row.imported,
    settings: row.settings,
    taskCount: row.task_count,
    summary,
    problems,
    ...cost,
    createdAt: row.created_at.toISOString(),
    endedAt: row.ended_at?.toISOString() ?? null,
  };
}
