export const admissions = `
create table admissions (
  seq integer generated always as identity,
  job_id text not null references jobs on delete cascade,
  episode_id text not null references episodes on delete cascade,
  open boolean not null default true,
  agent_request_usd double precision not null default 0,
  judge_request_usd double precision not null default 0,
  primary key (episode_id, job_id)
);
create index admissions_of_job on admissions (job_id, open, seq);
`;
