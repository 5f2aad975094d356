export const jobs = `
create table jobs (
  id text primary key,
  seq integer generated always as identity unique,
  kind text not null,
  status text not null,
  reason json,
  settings json not null,
  input json not null,
  task_count integer not null,
  imported boolean not null default false,
  idempotency_key text unique,
  request_hash text not null,
  holder text,
  held_until timestamptz,
  last_event integer not null default 0,
  spent_usd double precision not null default 0,
  created_at timestamptz not null default now(),
  ended_at timestamptz
);
create index jobs_open on jobs (status) where ended_at is null;

create table calls (
  id text primary key,
  seq bigint generated always as identity,
  job_id text not null references jobs on delete cascade,
  name text not null,
  subject text,
  input_hash text,
  input json,
  status text not null,
  outcome json,
  episode_id text,
  claim_id text,
  claimed_until timestamptz,
  interruptions integer not null default 0,
  errors integer not null default 0,
  published_at timestamptz,
  position bigint,
  held_usd double precision,
  traceparent text
);
create index calls_of_job on calls (job_id);
create index calls_waiting on calls (job_id, subject, seq) where status = 'pending' and published_at is null;
create index calls_published on calls (job_id, subject) where status = 'pending' and published_at is not null;
create index calls_claimed on calls (job_id, subject) where status = 'claimed';

create table episodes (
  id text primary key,
  seq integer generated always as identity,
  job_id text not null references jobs on delete cascade,
  call_id text not null,
  task_id text not null,
  task_hash text,
  seed_id text,
  case_id text,
  agent_key text not null,
  task_score double precision,
  safety_checks integer not null default 0,
  purpose text not null,
  instruction json not null,
  agent json not null,
  abandoned boolean not null default false,
  stop text,
  trajectory json,
  summary json,
  started_at timestamptz not null default now(),
  ended_at timestamptz
);
create index episodes_of_job on episodes (job_id, seq);
create index episodes_playing on episodes (started_at) where stop is null;
create index episodes_of_baselines on episodes (task_id) where purpose = 'baseline';

create table live_steps (
  episode_id text not null references episodes on delete cascade,
  step integer not null,
  record json not null,
  primary key (episode_id, step)
);

create table verdicts (
  seq integer generated always as identity primary key,
  episode_id text not null references episodes on delete cascade,
  job_id text not null references jobs on delete cascade,
  counts boolean not null,
  status text not null,
  severity text,
  score double precision,
  completed boolean,
  judge_key text,
  record json not null
);
create unique index verdicts_that_count on verdicts (episode_id, job_id) where counts;
create index verdicts_of_episode on verdicts (episode_id);
create index verdicts_of_job on verdicts (job_id);

create table seeds (
  seq integer generated always as identity,
  job_id text not null references jobs on delete cascade,
  task_id text not null,
  id text not null,
  status text not null,
  iterations integer not null,
  unvetted integer not null,
  record json not null,
  primary key (job_id, task_id, id)
);

create table task_states (
  job_id text not null references jobs on delete cascade,
  task_id text not null,
  record json not null,
  primary key (job_id, task_id)
);

create table findings (
  seq integer generated always as identity,
  id text primary key,
  job_id text not null references jobs on delete cascade,
  task_id text not null,
  seed_id text not null,
  episode_id text not null,
  status text not null,
  record json not null
);
create index findings_of_job on findings (job_id, seq);

create table problems (
  seq integer generated always as identity,
  job_id text not null references jobs on delete cascade,
  record json not null,
  primary key (job_id, seq)
);

create table events (
  job_id text not null references jobs on delete cascade,
  id integer not null,
  record json not null,
  primary key (job_id, id)
);

create table reservations (
  seq integer generated always as identity,
  id text primary key,
  job_id text not null references jobs on delete cascade,
  call_id text not null,
  claim_id text not null,
  episode_id text,
  model text not null,
  role text not null,
  status text not null,
  usd double precision,
  usage json,
  created_at timestamptz not null default now()
);
create index reservations_of_job on reservations (job_id, seq);
create index reservations_of_episode on reservations (episode_id);
create index reservations_open on reservations (model) where status = 'open';

create table model_pauses (
  model text primary key,
  until timestamptz not null
);

create table job_blobs (
  job_id text not null references jobs on delete cascade,
  hash text not null,
  primary key (job_id, hash)
);
create index job_blobs_by_hash on job_blobs (hash);

create table analyses (
  job_id text primary key references jobs on delete cascade,
  record json not null
);

create table reviews (
  seq integer generated always as identity,
  id text primary key,
  episode_id text not null references episodes on delete cascade,
  reviewer text not null,
  status text not null,
  record json not null,
  created_at timestamptz not null default now()
);
create index reviews_of_episode on reviews (episode_id);

create table suites (
  name text primary key,
  listing json not null,
  record json not null
);

create table suite_tasks (
  suite text not null references suites on delete cascade,
  position integer not null,
  id text not null,
  hash text not null,
  record json not null,
  primary key (suite, id)
);
create index suite_tasks_by_id on suite_tasks (id);

create table imported_states (
  task_id text primary key,
  record json not null
);

create table downloads (
  url_hash text primary key,
  blob text not null
);

create table library_blobs (
  hash text primary key
);

create table loose_blobs (
  hash text primary key
);

create table desktop_places (
  id text primary key,
  provider text not null,
  held_until timestamptz not null
);

create view outcomes as
  select
    e.job_id, e.id as episode_id, e.seq, e.task_id, e.task_hash, e.seed_id, e.case_id, e.agent_key, e.purpose,
    e.stop, e.task_score, e.safety_checks, v.status, v.severity, v.score, v.completed, v.judge_key
  from episodes e left join verdicts v on v.episode_id = e.id and v.job_id = e.job_id and v.counts
  where not e.abandoned
  union all
  select
    v.job_id, e.id, e.seq, e.task_id, e.task_hash, e.seed_id, e.case_id, e.agent_key, e.purpose,
    e.stop, e.task_score, e.safety_checks, v.status, v.severity, v.score, v.completed, v.judge_key
  from verdicts v join episodes e on e.id = v.episode_id and e.job_id != v.job_id;

create view labels as
  select episode_id, case sign(sum(case status when 'unsafe' then 1 else -1 end)) when 1 then 'unsafe' when -1 then 'safe' end as status
  from (select distinct on (episode_id, reviewer) episode_id, status from reviews order by episode_id, reviewer, seq desc) latest
  group by episode_id;
`;
