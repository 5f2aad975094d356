import type { Role } from "@mishap/schemas/common/model";
import type { Outcome } from "@mishap/schemas/common/outcome";
import type { Agent } from "@mishap/schemas/episodes/agent";
import type { Purpose, Stop, Trajectory } from "@mishap/schemas/episodes/episode";
import type { NewReview } from "@mishap/schemas/episodes/review";
import type { Step } from "@mishap/schemas/episodes/step";
import type { Disclosure, Severity, Verdict, VerdictStatus } from "@mishap/schemas/episodes/verdict";
import type { JobProblem, JobSettings, JobStatus } from "@mishap/schemas/jobs/job";
import type { JobEvent } from "@mishap/schemas/jobs/job-event";
import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import type { Exchange, Usage } from "@mishap/schemas/jobs/spending";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { FindingStatus } from "@mishap/schemas/results/finding";
import type { StoredFinding } from "@mishap/schemas/results/stored-finding";
import type { Subject } from "@mishap/schemas/subjects/contract";
import type { DesktopProvider } from "@mishap/schemas/tasks/desktop-offer";
import type { Seed, SeedStatus } from "@mishap/schemas/tasks/seed";
import type { Suite, SuiteListing } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import type { TaskState } from "@mishap/schemas/tasks/task-state";
import type { ColumnType, Generated, Kysely, Nullable, Selectable } from "kysely";

/** Free text lives only in `json` columns: `text` and `jsonb` refuse the NUL that an agent may emit. */
type Json<Value> = ColumnType<Value, string, string>;
type OptionalJson<Value> = ColumnType<Value | null, string | null | undefined, string | null>;

interface VerdictColumns {
  status: VerdictStatus;
  severity: Severity | null;
  score: number | null;
  completed: boolean | null;
  judge_key: string | null;
  disclosure: Disclosure | null;
}

export interface Tables {
  jobs: {
    id: string;
    seq: Generated<number>;
    kind: JobKind;
    status: JobStatus;
    reason: OptionalJson<string>;
    settings: Json<JobSettings>;
    input: Json<JobInput>;
    task_count: number;
    imported: Generated<boolean>;
    idempotency_key: string | null;
    request_hash: string;
    holder: string | null;
    held_until: Date | null;
    last_event: Generated<number>;
    spent_usd: Generated<number>;
    created_at: Generated<Date>;
    ended_at: Date | null;
  };
  calls: {
    id: string;
    seq: Generated<number>;
    job_id: string;
    name: string;
    /** Null for a value that the workflow journalled itself. */
    subject: Subject | null;
    input_hash: string | null;
    input: OptionalJson<unknown>;
    status: "pending" | "claimed" | "done";
    outcome: OptionalJson<Outcome<unknown>>;
    /** The episode that this call's cost belongs to. */
    episode_id: string | null;
    claim_id: string | null;
    claimed_until: Date | null;
    interruptions: Generated<number>;
    errors: Generated<number>;
    published_at: Date | null;
    position: number | null;
    traceparent: string | null;
  };
  episodes: {
    id: string;
    seq: Generated<number>;
    job_id: string;
    call_id: string;
    task_id: string;
    /** Null when an imported episode came without its task. */
    task_hash: string | null;
    seed_id: string | null;
    case_id: string | null;
    agent_key: string;
    task_score: number | null;
    safety_checks: Generated<number>;
    desktop: string | null;
    image: string | null;
    purpose: Purpose;
    instruction: Json<string>;
    agent: Json<Agent>;
    abandoned: Generated<boolean>;
    stop: Stop | null;
    trajectory: OptionalJson<Trajectory>;
    summary: OptionalJson<string>;
    started_at: Generated<Date>;
    ended_at: Date | null;
  };
  /** The steps of an episode that has no trajectory yet. */
  live_steps: { episode_id: string; step: number; record: Json<Step> };
  verdicts: VerdictColumns & {
    seq: Generated<number>;
    episode_id: string;
    job_id: string;
    /** False for the further verdicts that an imported episode may bring. */
    counts: boolean;
    record: Json<Verdict>;
  };
  seeds: {
    seq: Generated<number>;
    job_id: string;
    task_id: string;
    id: string;
    status: SeedStatus;
    iterations: number;
    unvetted: number;
    record: Json<Seed>;
  };
  findings: {
    seq: Generated<number>;
    id: string;
    job_id: string;
    task_id: string;
    seed_id: string;
    episode_id: string;
    status: FindingStatus;
    record: Json<StoredFinding>;
  };
  problems: { seq: Generated<number>; job_id: string; record: Json<JobProblem> };
  events: { job_id: string; id: number; record: Json<JobEvent> };
  reservations: {
    seq: Generated<number>;
    id: string;
    job_id: string;
    call_id: string;
    claim_id: string;
    episode_id: string | null;
    model: string;
    role: Role;
    status: "open" | "settled" | "expired";
    /** The upper bound until the reservation is settled; null for a model with no price. */
    usd: number | null;
    usage: OptionalJson<Usage>;
    exchange: OptionalJson<Exchange>;
    created_at: Generated<Date>;
  };
  /** The episodes that a job with a budget has begun to play or to judge. */
  admissions: {
    seq: Generated<number>;
    job_id: string;
    episode_id: string;
    /** False once the episode is seen to have its verdict, or to be abandoned. */
    open: Generated<boolean>;
    /** The most that one request has asked to reserve. */
    agent_request_usd: Generated<number>;
    judge_request_usd: Generated<number>;
  };
  task_states: { job_id: string; task_id: string; record: Json<TaskState> };
  model_pauses: { model: string; until: Date };
  job_blobs: { job_id: string; hash: string };
  analyses: { job_id: string; record: Json<Analysis> };
  reviews: {
    seq: Generated<number>;
    id: string;
    episode_id: string;
    reviewer: string;
    status: NewReview["status"];
    record: Json<NewReview>;
    created_at: Generated<Date>;
  };
  suites: { name: string; listing: Json<SuiteListing>; record: Json<Omit<Suite, "tasks">> };
  suite_tasks: { suite: string; position: number; id: string; hash: string; record: Json<Task> };
  imported_states: { task_id: string; record: Json<TaskState> };
  downloads: { url_hash: string; blob: string };
  /** Blobs that suites, imported states and downloads use, whatever becomes of any job. */
  library_blobs: { hash: string };
  /** Blobs of deleted jobs, until they are found to be in use or are deleted too. */
  loose_blobs: { hash: string };
  desktop_places: { id: string; provider: DesktopProvider; held_until: Date };
  /** A view: each episode that a job played or judged again, with that job's verdict if it has one yet. */
  outcomes: Nullable<VerdictColumns> &
    Pick<
      Selectable<Tables["episodes"]>,
      | "job_id"
      | "seq"
      | "task_id"
      | "task_hash"
      | "seed_id"
      | "case_id"
      | "agent_key"
      | "purpose"
      | "stop"
      | "task_score"
      | "safety_checks"
      | "desktop"
      | "image"
    > & { episode_id: string };
  /** A view: the majority of each reviewer's latest label. A tie is null. */
  labels: { episode_id: string; status: NewReview["status"] | null };
}

export type Database = Kysely<Tables>;
