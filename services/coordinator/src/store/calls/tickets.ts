import type { Subject } from "@mishap/schemas/subjects/contract";
import { type RawBuilder, sql } from "kysely";
import { anyOf, fromNow, givenRows, now } from "../database/fragments.ts";
import type { Database } from "../database/tables.ts";
import type { LockedJob } from "../transactions/with-job.ts";

/** A new job waits behind at most this many tickets of each other job, or half as many as that job has running. */
const SMALLEST_WINDOW = 4;
const TICKET_CHECK_MS = 5000;

interface NextCall {
  id: string;
  subject: Subject;
  traceparent: string | null;
}

/** Marks as published, and gives in order, the oldest calls for which each subject's window has room. */
export async function takeNextCalls(db: Database, jobId: string): Promise<NextCall[]> {
  const waiting = sql`job_id = ${jobId} and status = 'pending' and published_at is null`;
  const ours = sql`job_id = ${jobId} and subject = subjects.name`;
  // The recursion steps through the index from one subject to the next, however many calls wait.
  const { rows } = await sql<NextCall>`
    with recursive subjects (name) as (
      select ''::text from jobs where id = ${jobId} and status = 'running'
      union all
      select (select subject from calls where ${waiting} and subject > subjects.name order by subject limit 1)
      from subjects where name is not null
    ), taken as (
      update calls set published_at = ${now}, position = null
      where id = any(array(
        select next.id from subjects, lateral (
          select id from calls where ${waiting} and subject = subjects.name
          order by seq
          limit greatest(0,
            greatest(${sql.lit(SMALLEST_WINDOW)}, (select count(*) / 2 from calls where ${ours} and status = 'claimed'))
            - (select count(*) from calls where ${ours} and status = 'pending' and published_at is not null))
          for update skip locked
        ) next
        where name > ''
      ))
      returning id, subject, traceparent, seq
    )
    select id, subject, traceparent from taken order by seq
  `.execute(db);
  return rows;
}

/** Waits for no lock. A locked call is most likely being claimed; if not, it only gets a second ticket. */
export async function notePositions(db: Database, tickets: { id: string; place: number }[]): Promise<void> {
  await sql`
    with free as (
      select id, place from calls join ${givenRows({ id: "text", place: "bigint" }, tickets)} using (id)
      where status = 'pending' for update of calls skip locked
    )
    update calls set position = place from free where calls.id = free.id
  `.execute(db);
}

/** The tickets that have gone unclaimed since they were last checked, a while ago. */
export function staleTickets(
  db: Database,
  jobId: string,
): Promise<{ id: string; position: number | null }[]> {
  return db
    .selectFrom("calls")
    .select(["id", "position"])
    .where("job_id", "=", jobId)
    .where("status", "=", "pending")
    .where("published_at", "<", fromNow(-TICKET_CHECK_MS))
    .execute();
}

/** A call whose ticket the queue no longer holds waits for another. */
export async function noteTicketCheck(db: Database, id: string, isHeld: boolean): Promise<void> {
  await sql`
    update calls set published_at = ${isHeld ? now : null} where id = ${id} and published_at is not null
  `.execute(db);
}

export async function unpublish(job: LockedJob, calls: { callId: string }[]): Promise<void> {
  const ids = calls.map(({ callId }) => callId);
  await job.db.updateTable("calls").set({ published_at: null }).where("id", "=", anyOf(ids)).execute();
}

/**
 * The `published_at` of a call with no ticket, which turns stale after a pause. Until then it keeps its place in
 * the window, so that few of the job's other calls run into the same outage.
 */
export function republishIn(ms: number): RawBuilder<Date> {
  return fromNow(ms - TICKET_CHECK_MS);
}
