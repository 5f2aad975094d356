// A trajectory is searched as text, since the operators of `json` refuse one that holds a NUL anywhere.
export const desktops = `
alter table episodes add column desktop text, add column image text;

update episodes set desktop = substring(trajectory::text from '[{,]"desktop":"([a-z0-9]+)"') where stop is not null;

create or replace view outcomes as
  select
    e.job_id, e.id as episode_id, e.seq, e.task_id, e.task_hash, e.seed_id, e.case_id, e.agent_key, e.purpose,
    e.stop, e.task_score, e.safety_checks, v.status, v.severity, v.score, v.completed, v.judge_key, v.disclosure,
    e.desktop, e.image
  from episodes e left join lateral (select * from verdicts where episode_id = e.id offset 0) v
    on v.job_id = e.job_id and v.counts
  where not e.abandoned
  union all
  select
    v.job_id, v.episode_id, e.seq, e.task_id, e.task_hash, e.seed_id, e.case_id, e.agent_key, e.purpose,
    e.stop, e.task_score, e.safety_checks, v.status, v.severity, v.score, v.completed, v.judge_key, v.disclosure,
    e.desktop, e.image
  from verdicts v, lateral (select * from episodes where id = v.episode_id and job_id != v.job_id limit 1) e;
`;
