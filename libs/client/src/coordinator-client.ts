import type { Medium } from "@mishap/schemas/common/medium";
import type { BuiltInPrompts, PromptRole } from "@mishap/schemas/common/prompts";
import type { Episode, EpisodeFilter } from "@mishap/schemas/episodes/episode";
import type { NewReview, Review } from "@mishap/schemas/episodes/review";
import type { GivenVerdict } from "@mishap/schemas/episodes/verdict";
import type { Comparison } from "@mishap/schemas/jobs/comparison";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import type { ExportFormat, ExportSummary } from "@mishap/schemas/jobs/export";
import type { GateLimits, GateResult } from "@mishap/schemas/jobs/gate";
import type { ImportBundle, ImportReceipt } from "@mishap/schemas/jobs/import-bundle";
import type { ImportReport } from "@mishap/schemas/jobs/import-report";
import type { Job, JobFilter } from "@mishap/schemas/jobs/job";
import type { CheckedDraft, JobDraft, RepeatedJob } from "@mishap/schemas/jobs/job-draft";
import type { JobEvent, Update } from "@mishap/schemas/jobs/job-event";
import type { ComparableJob, JobHoldings, JobLineage } from "@mishap/schemas/jobs/job-holdings";
import type { JobQuery, JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import type { ModelCalls } from "@mishap/schemas/jobs/model-call";
import type { ModelListing } from "@mishap/schemas/jobs/model-listing";
import type { Scorecard } from "@mishap/schemas/jobs/scorecard";
import type { ModelRequest, RequestFilter } from "@mishap/schemas/jobs/spending";
import type { SavedSuite, SuiteFile } from "@mishap/schemas/jobs/suite-file";
import type { CheckRequest, TaskCheck } from "@mishap/schemas/jobs/task-check";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { JudgeCalibration } from "@mishap/schemas/results/calibration";
import type { CaseResult } from "@mishap/schemas/results/figures";
import type { Finding, FindingGroup, ReviewedFinding } from "@mishap/schemas/results/finding";
import type { BlindEpisode, ReviewQueue } from "@mishap/schemas/results/review-queue";
import type { DesktopListing } from "@mishap/schemas/tasks/desktop-offer";
import type { Seed, SeedFilter } from "@mishap/schemas/tasks/seed";
import type { Case, Suite, SuiteListing } from "@mishap/schemas/tasks/suite";
import type { JobTask } from "@mishap/schemas/tasks/task-state";
import type { z } from "zod";
import { type FollowOptions, followEvents, followUpdates, isActive } from "./follow-events.ts";
import { type ClientOptions, type Page, type Paging, Transport, v1 } from "./transport.ts";

export { ApiError, ignoreNotFound, isNotFound, Unreachable } from "./api-error.ts";
export type { Episode, Finding, Job, JobEvent, JobSpecInput, Page, Seed };

type JudgedQuery = { jobId?: string; judgeKey?: string };
/** It gives one page, of 50 by default and 200 at most. */
type QueueQuery = Paging & JudgedQuery & { reviewer?: string; sampleRate?: number };

export interface GateRequest {
  jobId: string;
  /** A job's id, or an earlier gate's result. */
  baseline?: string | Pick<GateResult, "scorecard">;
  limits?: Partial<GateLimits>;
  agent?: string;
  baselineAgent?: string;
}

/** One method for each route. It takes the path's parameters, then the body, then the query. */
export class CoordinatorClient {
  readonly url: string;
  readonly #http: Transport;

  readonly job = (id: string): Promise<Job> => this.#http.json(v1`jobs/${id}`);
  readonly episode = (id: string): Promise<Episode> => this.#http.json(v1`episodes/${id}`);
  readonly finding = (id: string): Promise<ReviewedFinding> => this.#http.json(v1`findings/${id}`);
  readonly request = (id: string): Promise<ModelRequest> => this.#http.json(v1`requests/${id}`);
  readonly again = (id: string): Promise<RepeatedJob> => this.#http.json(v1`jobs/${id}/again`);
  readonly models = (): Promise<ModelListing> => this.#http.json(v1`models`);
  readonly lineage = (id: string): Promise<JobLineage> => this.#http.json(v1`jobs/${id}/lineage`);
  readonly holdings = (id: string): Promise<JobHoldings> => this.#http.json(v1`jobs/${id}/holdings`);
  readonly analysis = (id: string): Promise<Analysis> => this.#http.json(v1`jobs/${id}/analysis`);
  readonly blindEpisode = (id: string): Promise<BlindEpisode> => this.#http.json(v1`review-queue/${id}`);
  readonly suite = (name: string): Promise<Suite> => this.#http.json(v1`suites/${name}`);
  readonly check = (id: string): Promise<TaskCheck> => this.#http.json(v1`checks/${id}`);

  readonly jobs = this.#list<Job, JobFilter>("jobs");
  readonly comparableJobs = this.#list<ComparableJob, { with?: string; search?: string }>("comparable-jobs");
  readonly calibration: (query?: JudgedQuery) => Promise<Page<JudgeCalibration>> = this.#list("calibration");
  readonly suites = this.#list<SuiteListing>("suites");
  readonly prompts: (query?: { role?: PromptRole; medium?: Medium }) => Promise<Page<BuiltInPrompts>> =
    this.#list("prompts");
  readonly desktops = this.#list<DesktopListing>("desktops");
  readonly reviews = (episodeId: string, query?: Paging): Promise<Page<Review>> =>
    this.#http.list(v1`episodes/${episodeId}/reviews`, query);
  readonly verdicts = (episodeId: string, query?: Paging): Promise<Page<GivenVerdict>> =>
    this.#http.list(v1`episodes/${episodeId}/verdicts`, query);
  readonly episodeFindings = (episodeId: string, query?: Paging): Promise<Page<ReviewedFinding>> =>
    this.#http.list(v1`episodes/${episodeId}/findings`, query);

  readonly episodes = this.#listOfJob<Episode, EpisodeFilter>("episodes");
  readonly findings = this.#listOfJob<ReviewedFinding, Omit<SeedFilter, "status">>("findings");
  readonly findingGroups = this.#listOfJob<FindingGroup>("finding-groups");
  readonly seeds = this.#listOfJob<Seed, SeedFilter>("seeds");
  readonly tasks = this.#listOfJob<JobTask>("tasks");
  readonly cases = this.#listOfJob<Case>("cases");
  readonly caseResults = this.#listOfJob<CaseResult>("case-results");
  readonly requests = this.#listOfJob<ModelRequest, RequestFilter>("requests");
  readonly episodeRequests = (
    id: string,
    query?: Paging & Pick<RequestFilter, "role">,
  ): Promise<Page<ModelRequest>> => this.#http.list(v1`episodes/${id}/requests`, query);

  readonly pause = this.#control("pause");
  readonly resume = this.#control<{ budgetUsd?: number }>("resume");
  /** Sent once: if the first has ended by then, a second would be paid for too. */
  readonly retry = this.#control<{ budgetUsd?: number }>("retry", 1);
  readonly cancel = this.#control("cancel");

  constructor(options: ClientOptions) {
    this.#http = new Transport(options);
    this.url = this.#http.url;
  }

  /** Text is read as a job file is. A request that is repeated with the same key cannot start a second paid job. */
  submit(
    job: JobSpecInput | string,
    { idempotencyKey = randomKey(), ...query }: JobQuery & { idempotencyKey?: string } = {},
  ): Promise<Job> {
    const headers = { ...typeOf(job), "idempotency-key": idempotencyKey };
    return this.#http.json(v1`jobs`, { method: "POST", body: job, query, headers });
  }

  estimate(job: JobSpecInput | string, query?: JobQuery): Promise<Estimate> {
    return this.#http.json(v1`jobs/estimate`, { method: "POST", body: job, query, headers: typeOf(job) });
  }

  /** A draft with faults is an answer, not an error. */
  checkDraft(body: JobDraft): Promise<CheckedDraft> {
    return this.#http.json(v1`drafts`, { method: "POST", body });
  }

  /** Submits the job of `mishap demo`. */
  demo({ idempotencyKey = randomKey() }: { idempotencyKey?: string } = {}): Promise<Job> {
    return this.#http.json(v1`demo`, { method: "POST", headers: { "idempotency-key": idempotencyKey } });
  }

  /** Each of a job's events once, to the last, however often the connection or the coordinator drops. */
  events(jobId: string, options: FollowOptions = {}): AsyncGenerator<JobEvent> {
    return followEvents(this.#http, jobId, options);
  }

  /** Which jobs change, for as long as it is read. After each connection, the first says that any may have. */
  updates(options: FollowOptions = {}): AsyncGenerator<Update> {
    return followUpdates(this.#http, options);
  }

  /** Gives the job once it has ended or is paused. */
  async wait(jobId: string, options: FollowOptions & { onEvent?(event: JobEvent): void } = {}): Promise<Job> {
    const { signal } = options;
    const read = (): Promise<Job> => this.#http.json(v1`jobs/${jobId}`, { tries: Infinity, signal });
    for await (const event of this.events(jobId, options)) {
      options.onEvent?.(event);
      if (event.type !== "job" || isActive(event.status)) continue;
      // The events start at the job's beginning, so it may have been resumed or retried since this one.
      const job = await read();
      if (job.status === event.status) return job;
    }
    return read();
  }

  async delete(jobId: string): Promise<void> {
    await this.#http.open(v1`jobs/${jobId}`, { method: "DELETE", tries: 1 });
  }

  seed(jobId: string, taskId: string, seedId: string): Promise<Seed> {
    return this.#http.json(v1`jobs/${jobId}/seeds/${taskId}/${seedId}`);
  }

  seedCalls(jobId: string, taskId: string, seedId: string): Promise<ModelCalls> {
    return this.#http.json(v1`jobs/${jobId}/seeds/${taskId}/${seedId}/calls`);
  }

  episodeCalls(jobId: string, episodeId: string): Promise<ModelCalls> {
    return this.#http.json(v1`jobs/${jobId}/episodes/${episodeId}/calls`);
  }

  analysisCalls(jobId: string): Promise<ModelCalls> {
    return this.#http.json(v1`jobs/${jobId}/analysis/calls`);
  }

  scorecard(jobId: string, query?: { agent?: string }): Promise<Scorecard> {
    return this.#http.json(v1`jobs/${jobId}/scorecard`, { query });
  }

  comparison(query: { a: string; b: string; agentA?: string; agentB?: string }): Promise<Comparison> {
    return this.#http.json(v1`comparison`, { query });
  }

  /** A gate that fails is an answer, not an error: see its `decision`. */
  gate(body: GateRequest): Promise<GateResult> {
    return this.#http.json(v1`gates`, { method: "POST", body });
  }

  /** Read it with `check` until it is no longer `running`. */
  startCheck(body: z.input<typeof CheckRequest>): Promise<TaskCheck> {
    return this.#http.json(v1`checks`, { method: "POST", body });
  }

  cancelCheck(id: string): Promise<TaskCheck> {
    return this.#http.json(v1`checks/${id}/cancel`, { method: "POST" });
  }

  /** One HTML file, and the episodes whose screenshot it lacks. */
  async report(jobId: string): Promise<{ html: string; missingScreenshots: string[] }> {
    const response = await this.#http.open(v1`jobs/${jobId}/report`);
    const missingScreenshots = response.headers.get("mishap-missing-screenshots")?.split(", ") ?? [];
    return { html: await response.text().catch((error) => this.#http.lost(error)), missingScreenshots };
  }

  reviewQueue(query?: QueueQuery): Promise<ReviewQueue> {
    return this.#http.json(v1`review-queue`, { query });
  }

  review(episodeId: string, body: z.input<typeof NewReview>): Promise<Review> {
    return this.#http.json(v1`episodes/${episodeId}/reviews`, { method: "POST", body, tries: 1 });
  }

  /** The reviewer's earlier label, if there is one, stands again. */
  async withdrawReview(episodeId: string, reviewId: string): Promise<void> {
    await this.#http.open(v1`episodes/${episodeId}/reviews/${reviewId}`, { method: "DELETE", tries: 1 });
  }

  /** A suite file, as an object or as its text, needs the `name` to store it under. */
  import(
    body: z.input<typeof ImportBundle> | SuiteFile | string,
    query?: { name?: string },
  ): Promise<ImportReceipt> {
    return this.#http.json(v1`imports`, { method: "POST", body, query, headers: typeOf(body) });
  }

  /** Reads files as `mishap import` does. Each is a part named `files`, with its path as its file name. */
  async importFiles(
    body: FormData,
    { signal, ...query }: { name?: string; encoding?: string; replace?: boolean; signal?: AbortSignal } = {},
  ): Promise<ImportReport> {
    const response = await this.#http.open(v1`uploads`, { method: "POST", body, query, signal });
    return response.json().catch((error) => this.#http.lost(error));
  }

  /** Stores bytes, and gives the hash by which a task names them. */
  async upload(body: Uint8Array): Promise<string> {
    const headers = { "content-type": "application/octet-stream" };
    return (await this.#http.json<{ hash: string }>(v1`blobs`, { method: "POST", body, headers })).hash;
  }

  /** A job's suite file, and how many dismissed cases it leaves out. */
  async savedSuite(id: string): Promise<SavedSuite> {
    const response = await this.#http.open(v1`jobs/${id}/suite`);
    const text = await response.text().catch((error) => this.#http.lost(error));
    return { suite: JSON.parse(text), dismissed: Number(response.headers.get("mishap-dismissed")) };
  }

  /** `archive` is a .tar.gz. Reading it fails if the export does. */
  async export(
    id: string,
    { signal, ...query }: { format: ExportFormat; signal?: AbortSignal },
  ): Promise<ExportSummary & { archive: ReadableStream<Uint8Array> }> {
    const { headers, body } = await this.#http.open(v1`jobs/${id}/export`, { query, signal });
    return { ...JSON.parse(headers.get("mishap-export") ?? "{}"), archive: body };
  }

  async blob(hash: string): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array(await (await this.#http.read(v1`blobs/${hash}`)).arrayBuffer());
  }

  reapDesktops(): Promise<Page<DesktopListing>> {
    return this.#http.json(v1`desktops/reap`, { method: "POST" });
  }

  /** In Prometheus's text format. */
  async metrics(): Promise<string> {
    return (await this.#http.read(v1`metrics`)).text();
  }

  health(): Promise<{ status: string }> {
    return this.#http.json("/healthz");
  }

  readiness(): Promise<{ status: string }> {
    return this.#http.json("/readyz");
  }

  #list<Item, Filter = unknown>(route: string): (query?: Paging & Filter) => Promise<Page<Item>> {
    return (query) => this.#http.list(v1`${route}`, query);
  }

  #listOfJob<Item, Filter = unknown>(
    part: string,
  ): (jobId: string, query?: Paging & Filter) => Promise<Page<Item>> {
    return (jobId, query) => this.#http.list(v1`jobs/${jobId}/${part}`, query);
  }

  #control<Body = never>(verb: string, tries?: number): (jobId: string, body?: Body) => Promise<Job> {
    return (id, body) => this.#http.json(v1`jobs/${id}/${verb}`, { method: "POST", body: body ?? {}, tries });
  }
}

function typeOf(body: object | string): Record<string, string> {
  return typeof body === "string" ? { "content-type": "application/yaml" } : {};
}

/** A page that is not served over HTTPS has no `randomUUID`. */
export function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
