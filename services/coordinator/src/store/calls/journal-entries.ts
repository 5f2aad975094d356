import { sha256 } from "@mishap/runtime/sha256";
import { type Outcome, success } from "@mishap/schemas/common/outcome";
import type { Subject } from "@mishap/schemas/subjects/contract";
import type { SelectQueryBuilder } from "kysely";
import { anyOf } from "../database/fragments.ts";
import type { Database, Tables } from "../database/tables.ts";
import type { LockedJob } from "../transactions/with-job.ts";

export interface Entry {
  id: string;
  input_hash: string | null;
  outcome: Outcome<unknown> | null;
}

export interface PendingCall {
  id: string;
  name: string;
  subject: Subject;
  input: string;
  input_hash: string;
  episode_id: string | null;
  traceparent: string | null;
}

/** A value that the workflow journals itself, and a write that is made along with it. */
export interface Mark {
  id: string;
  name: string;
  value: unknown;
  write?: (job: LockedJob) => Promise<void>;
}

export function entryId(jobId: string, name: string): string {
  return sha256(`${jobId}/${name}`).slice(0, 32);
}

/** In the order of the ids. */
export async function findEntries(db: Database, ids: string[]): Promise<(Entry | undefined)[]> {
  const rows = await entriesOf(db, ids).execute();
  const entries = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => entries.get(id));
}

export function finishedEntries(db: Database, ids: string[]): Promise<Entry[]> {
  return entriesOf(db, ids).where("status", "=", "done").execute();
}

function entriesOf(db: Database, ids: string[]): SelectQueryBuilder<Tables, "calls", Entry> {
  return db.selectFrom("calls").select(["id", "input_hash", "outcome"]).where("id", "=", anyOf(ids));
}

export async function addCalls(job: LockedJob, calls: PendingCall[]): Promise<void> {
  await job.db
    .insertInto("calls")
    .values(calls.map((call) => ({ ...call, job_id: job.id, status: "pending" })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** A mark that is already there stays as it is, and its write is not made again. */
export async function addMarks(job: LockedJob, marks: Mark[]): Promise<void> {
  const rows = await job.db
    .insertInto("calls")
    .values(
      marks.map(({ id, name, value }) => ({
        id,
        job_id: job.id,
        name,
        status: "done",
        outcome: JSON.stringify(success(value)),
      })),
    )
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .execute();
  const added = new Set(rows.map(({ id }) => id));
  for (const { id, write } of marks) if (added.has(id)) await write?.(job);
}
