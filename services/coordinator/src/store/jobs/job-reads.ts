import type { Job, JobFilter, JobStatus } from "@mishap/schemas/jobs/job";
import type { JobPlan } from "@mishap/schemas/jobs/job-input";
import type { Selectable } from "kysely";
import { anyOf } from "../database/fragments.ts";
import { type Page, type PageRequest, readPage, toPage } from "../database/page.ts";
import type { Database, Tables } from "../database/tables.ts";
import { JobNotFound } from "../transactions/with-job.ts";

type Columns = Selectable<Tables["jobs"]>;
export type StoredPlan = JobPlan & { id: string };

const BATCH = 100;
const shown = ["id", "kind", "status", "reason", "imported", "settings"] as const;
const columns = [...shown, "seq", "task_count", "created_at", "ended_at"] as const;

/** What a job's own row says of it. */
export type JobRow = Pick<Job, (typeof shown)[number] | "taskCount" | "createdAt" | "endedAt">;

export async function readJobRow(db: Database, id: string): Promise<JobRow> {
  return toJobRow(await only(id, db.selectFrom("jobs").select(columns).where("id", "=", id)));
}

export function readJobPlan(db: Database, id: string): Promise<JobPlan> {
  return only(id, db.selectFrom("jobs").select(["settings", "input"]).where("id", "=", id));
}

export async function readJobStatus(db: Database, id: string): Promise<JobStatus> {
  return (await only(id, db.selectFrom("jobs").select("status").where("id", "=", id))).status;
}

/** A page of what `pick` makes of the jobs, newest first. Those of which it makes nothing do not count. */
export async function pickJobs<Item>(
  db: Database,
  { kind, status, ...page }: PageRequest & Pick<JobFilter, "kind" | "status">,
  pick: (row: JobRow) => Item | undefined | Promise<Item | undefined>,
): Promise<Page<Item>> {
  const jobs = db
    .selectFrom("jobs")
    .select(columns)
    .where((eb) => eb.and({ kind, status }));
  const picked: { seq: number; item: Item }[] = [];
  for (let { cursor } = page; ; ) {
    const { items, next } = await readPage(jobs, { limit: BATCH, cursor, newestFirst: true }, (row) => row);
    for (const row of items) {
      const item = await pick(toJobRow(row));
      if (item !== undefined) picked.push({ seq: row.seq, item });
      if (picked.length > page.limit) break;
    }
    if (next === null || picked.length > page.limit) return toPage(picked, page, ({ item }) => item);
    cursor = Number(next);
  }
}

/** Oldest first. */
export function findJobPlans(db: Database, ids: readonly string[]): Promise<StoredPlan[]> {
  return db
    .selectFrom("jobs")
    .select(["id", "settings", "input"])
    .where("id", "=", anyOf(ids))
    .orderBy("seq")
    .execute();
}

function openJobPlans(db: Database): Promise<StoredPlan[]> {
  return db.selectFrom("jobs").select(["id", "settings", "input"]).where("ended_at", "is", null).execute();
}

/** A job that has not ended, and works on this one's episodes or findings. */
export async function findReader(db: Database, id: string): Promise<string | undefined> {
  return (await openJobPlans(db)).find(({ input }) =>
    [...(input.episodes ?? []), ...(input.findings ?? [])].some(({ jobId }) => jobId === id),
  )?.id;
}

export function findJobByKey(
  db: Database,
  idempotencyKey: string,
): Promise<{ id: string; requestHash: string } | undefined> {
  return db
    .selectFrom("jobs")
    .select(["id", "request_hash as requestHash"])
    .where("idempotency_key", "=", idempotencyKey)
    .executeTakeFirst();
}

async function only<Row>(id: string, query: { execute(): Promise<Row[]> }): Promise<Row> {
  const [row] = await query.execute();
  if (!row) throw new JobNotFound(id);
  return row;
}

function toJobRow(row: Pick<Columns, (typeof columns)[number]>): JobRow {
  const { seq: _, task_count, created_at, ended_at, ...job } = row;
  const [createdAt, endedAt] = [created_at.toISOString(), ended_at?.toISOString() ?? null];
  return { ...job, taskCount: task_count, createdAt, endedAt };
}
