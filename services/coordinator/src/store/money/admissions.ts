import type { Agent } from "@mishap/schemas/episodes/agent";
import { type Stop, wasCutShort } from "@mishap/schemas/episodes/episode";
import { play } from "@mishap/schemas/subjects/agent-runner";
import { sql } from "kysely";
import { givenRows } from "../database/fragments.ts";
import type { LockedJob } from "../transactions/with-job.ts";

/** How many of the latest finished episodes the forecasts go by. */
const REMEMBERED = 50;

/** What an episode has cost so far, and the most that its requests have asked to reserve. */
export interface Tally {
  steps: number;
  playUsd: number;
  judgingUsd: number;
  agentRequestUsd: number;
  judgeRequestUsd: number;
  /** Its play is a fair sample of a whole one. */
  whole: boolean;
  judged: boolean;
}

/** An episode that a job with a budget has begun to play or to judge. */
export interface Admission extends Tally {
  episodeId: string;
  agentKey: string;
  agent: Agent;
  /** `over` includes an episode whose runner has fallen silent: nothing may wait for it. */
  stage: "playing" | "judging" | "over";
  /** Reserved by its requests that are open. */
  openUsd: number;
}

export type LargestRequests = Pick<Admission, "episodeId" | "agentRequestUsd" | "judgeRequestUsd">;

interface Row extends Omit<Admission, "whole"> {
  stop: Stop | null;
}

/** In the order of admission: those that are under way, and the latest of the rest. */
export async function readAdmissions(job: LockedJob): Promise<Admission[]> {
  const verdict = sql`select status from verdicts where episode_id = a.episode_id and job_id = a.job_id and counts`;
  await sql`
    update admissions a set open = false
    where job_id = ${job.id} and open
      and ((${verdict}) is not null or (select abandoned from episodes where id = a.episode_id))
  `.execute(job.db);
  const { rows } = await sql<Row>`
    select
      a.episode_id as "episodeId", e.agent_key as "agentKey", e.agent, e.stop, spent.*,
      a.agent_request_usd as "agentRequestUsd", a.judge_request_usd as "judgeRequestUsd",
      coalesce((${verdict}) != 'unjudged', false) as judged,
      case
        when not a.open then 'over'
        when e.stop is not null then 'judging'
        when (select status = 'claimed' from calls where id = e.call_id) then 'playing'
        else 'over'
      end as stage
    from (
      select * from admissions where job_id = ${job.id} and open
      union all
      (select * from admissions where job_id = ${job.id} and not open order by seq desc limit ${sql.lit(REMEMBERED)})
    ) a,
    lateral (select agent_key, agent, stop, call_id from episodes where id = a.episode_id limit 1) e,
    lateral (
      select
        count(*) filter (where status != 'open' and role = 'agent' and usd > 0) as steps,
        coalesce(sum(usd) filter (where status != 'open' and role in ('agent', 'user')), 0) as "playUsd",
        coalesce(sum(usd) filter (where status != 'open' and role in ('summarizer', 'judge')), 0) as "judgingUsd",
        coalesce(sum(usd) filter (where status = 'open'), 0) as "openUsd"
      from (select * from reservations where episode_id = a.episode_id offset 0) own where job_id = a.job_id
    ) spent
    order by a.seq
  `.execute(job.db);
  // Short episodes end first, so those that have overtaken an earlier one would make the rest look cheap.
  const firstPlaying = rows.findIndex(({ stage }) => stage === "playing");
  return rows.map(({ stop, ...row }, index) => ({
    ...row,
    whole: stop !== null && !wasCutShort(stop) && (firstPlaying < 0 || index < firstPlaying),
  }));
}

/** Admits each episode, unless it is under way already, and notes the size of its requests. */
export async function admit(job: LockedJob, episodes: LargestRequests[]): Promise<void> {
  if (episodes.length === 0) return;
  const usd = "double precision";
  const given = givenRows({ episodeId: "text", agentRequestUsd: usd, judgeRequestUsd: usd }, episodes);
  await sql`
    insert into admissions (job_id, episode_id, agent_request_usd, judge_request_usd)
    select ${job.id}, "episodeId", max("agentRequestUsd"), max("judgeRequestUsd") from ${given} group by "episodeId"
    on conflict (episode_id, job_id) do update set
      open = true,
      agent_request_usd = greatest(admissions.agent_request_usd, excluded.agent_request_usd),
      judge_request_usd = greatest(admissions.judge_request_usd, excluded.judge_request_usd)
  `.execute(job.db);
}

export type Applicant = Pick<Admission, "episodeId" | "agentKey" | "agent">;

/** What waits to be admitted. */
interface Line {
  /** The episodes that runners have taken up, first in line first. */
  applicants: Applicant[];
  /** Episodes that were played before the job had a budget, or whose verdict is retried. */
  owedVerdicts: number;
}

export async function readLine(job: LockedJob): Promise<Line> {
  const isNotAdmitted = sql`(select open from admissions where episode_id = calls.episode_id and job_id = calls.job_id) is not true`;
  const { rows } = await sql<Applicant>`
    select e.* from calls,
    lateral (
      select id as "episodeId", agent_key as "agentKey", agent from episodes where id = calls.episode_id limit 1
    ) e
    where job_id = ${job.id} and subject = ${play.subject} and status = 'claimed'
      and ${isNotAdmitted}
    order by seq
  `.execute(job.db);
  // Each kind of unfinished call has an index of its own.
  const owed = await sql<{ count: number }>`
    select count(distinct episode_id) from calls
    where job_id = ${job.id} and subject != ${play.subject} and episode_id is not null and ${isNotAdmitted} and (
      status = 'claimed'
      or status = 'pending' and published_at is null
      or status = 'pending' and published_at is not null
    )
  `.execute(job.db);
  return { applicants: rows, owedVerdicts: owed.rows[0]?.count ?? 0 };
}

/** Those of the admitted episodes whose next call is queued for the very workers that wait to begin others. */
export async function queuedBehindWaiters(job: LockedJob, episodes: Admission[]): Promise<Set<string>> {
  const admitted = episodes.map(({ episodeId }) => episodeId);
  const { rows } = await sql<{ episode_id: string }>`
    select episode_id from calls
    where job_id = ${job.id} and status = 'pending' and episode_id = any(${admitted}::text[]) and subject in (
      select subject from calls
      where job_id = ${job.id} and status = 'claimed' and episode_id != all(${admitted}::text[])
    )
  `.execute(job.db);
  return new Set(rows.map((row) => row.episode_id));
}

export async function hasCallsBesidesPlay(job: LockedJob): Promise<boolean> {
  const { rows } = await sql`
    select from calls where job_id = ${job.id} and status != 'done' and subject != ${play.subject} limit 1
  `.execute(job.db);
  return rows.length > 0;
}
