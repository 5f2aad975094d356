import { sql } from "kysely";
import type { Call } from "../calls/claims.ts";
import type { LockedJob } from "../transactions/with-job.ts";

/**
 * Whether the same agent has played another case through since this call first broke off. Then it is not down,
 * unless it has since broken off both this call and another case: an outage often comes back.
 */
export async function othersGotThrough(job: LockedJob, call: Call): Promise<boolean> {
  // Only the latest attempts, since an earlier one may have been set aside by a pause, and not by a break.
  const { rows } = await sql`
    with played as (
      select agent_key, call_id, stop, abandoned, started_at, ended_at,
        array[task_id, case_id, instruction::text] as asked
      from episodes where job_id = ${job.id}
    ), breaks as (
      select agent_key, asked, ended_at from played
      where call_id = ${call.id} and ended_at is not null
      order by ended_at desc limit ${call.interruptions}
    ), own as (
      select agent_key, asked, min(ended_at) as first_break, max(ended_at) as last_break
      from breaks group by agent_key, asked
    ), others as (
      select played.*, first_break, last_break from played join own using (agent_key)
      where played.asked != own.asked
    ), elsewhere as (
      select coalesce(max(ended_at), '-infinity') as last_break from others where abandoned
    )
    select from others, elsewhere
    where stop in ('done', 'fail', 'max_steps', 'asked')
      and started_at > first_break and ended_at > least(others.last_break, elsewhere.last_break)
    limit 1
  `.execute(job.db);
  return rows.length > 0;
}
