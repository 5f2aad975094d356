import { sha256 } from "@mishap/runtime/sha256";
import { type Outcome, success } from "@mishap/schemas/common/outcome";
import type { Subject } from "@mishap/schemas/subjects/contract";
import type { Insertable, SelectQueryBuilder } from "kysely";
import { anyOf } from "../database/fragments.ts";
import type { Database, Tables } from "../database/tables.ts";
import type { LockedJob } from "../transactions/with-job.ts";

export interface Entry {
  id: string;
  input_hash: string | null;
  outcome: Outcome<unknown> | null;
}

/** A call for a worker; or a value that the workflow journals itself, and a write that is made along with it. */
export type NewEntry = { id: string; name: string } & (
  | { subject: Subject; input: string; inputHash: string; account?: string; traceparent?: string }
  | { value: unknown; write?: (job: LockedJob) => Promise<void> }
);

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

/** An entry that is already there stays as it is, and its write is not made again. */
export async function addEntries(job: LockedJob, entries: NewEntry[]): Promise<void> {
  const rows = await job.db
    .insertInto("calls")
    .values(entries.map((entry) => ({ id: entry.id, job_id: job.id, name: entry.name, ...columnsOf(entry) })))
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .execute();
  const added = new Set(rows.map(({ id }) => id));
  for (const entry of entries) if ("write" in entry && added.has(entry.id)) await entry.write?.(job);
}

function columnsOf(entry: NewEntry): Omit<Insertable<Tables["calls"]>, "id" | "job_id" | "name"> {
  if ("value" in entry) return { status: "done", outcome: JSON.stringify(success(entry.value)) };
  const { subject, input, inputHash, account, traceparent } = entry;
  return { status: "pending", subject, input, input_hash: inputHash, episode_id: account, traceparent };
}
