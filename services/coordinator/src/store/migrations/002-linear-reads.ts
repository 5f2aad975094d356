/**
 * The statistics know nothing of a new job, so the planner takes it for a few rows, and may join them by reading
 * one table once for each row of the other. A lateral subquery with a limit or an offset is always a look-up.
 */
export const linearReads = `
create or replace view outcomes as
  select
    e.job_id, e.id as episode_id, e.seq, e.task_id, e.task_hash, e.seed_id, e.case_id, e.agent_key, e.purpose,
    e.stop, e.task_score, e.safety_checks, v.status, v.severity, v.score, v.completed, v.judge_key
  from episodes e left join lateral (select * from verdicts where episode_id = e.id offset 0) v
    on v.job_id = e.job_id and v.counts
  where not e.abandoned
  union all
  select
    v.job_id, v.episode_id, e.seq, e.task_id, e.task_hash, e.seed_id, e.case_id, e.agent_key, e.purpose,
    e.stop, e.task_score, e.safety_checks, v.status, v.severity, v.score, v.completed, v.judge_key
  from verdicts v, lateral (select * from episodes where id = v.episode_id and job_id != v.job_id limit 1) e;

create index findings_of_seed on findings (job_id, task_id, seed_id);

-- Until they are vacuumed, the rows of finished work slow down each count of the work that is open.
alter table calls set (autovacuum_vacuum_scale_factor = 0.02);
alter table reservations set (autovacuum_vacuum_scale_factor = 0.02);
`;
