import type { Episode, Purpose } from "@mishap/schemas/episodes/episode";
import type { NewReview, Review } from "@mishap/schemas/episodes/review";
import type { VerdictStatus } from "@mishap/schemas/episodes/verdict";
import type { Comparison } from "@mishap/schemas/jobs/comparison";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import type { ExportFormat, ExportSummary } from "@mishap/schemas/jobs/export";
import type { GateLimits, GateResult } from "@mishap/schemas/jobs/gate";
import type { ImportBundle, ImportReceipt } from "@mishap/schemas/jobs/import-bundle";
import type { Job } from "@mishap/schemas/jobs/job";
import type { JobEvent } from "@mishap/schemas/jobs/job-event";
import type { JobKind, JobQuery, JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import type { Scorecard } from "@mishap/schemas/jobs/scorecard";
import type { ModelRequest } from "@mishap/schemas/jobs/spending";
import type { SuiteFile } from "@mishap/schemas/jobs/suite-file";
import type { Analysis } from "@mishap/schemas/results/analysis";
import type { JudgeCalibration } from "@mishap/schemas/results/calibration";
import type { CaseResult } from "@mishap/schemas/results/figures";
import type { Finding, FindingGroup } from "@mishap/schemas/results/finding";
import type { BlindEpisode, ReviewQueue } from "@mishap/schemas/results/review-queue";
import type { DesktopListing } from "@mishap/schemas/tasks/desktop-offer";
import type { Seed } from "@mishap/schemas/tasks/seed";
import type { Case, Suite, SuiteListing } from "@mishap/schemas/tasks/suite";
import type { JobTask } from "@mishap/schemas/tasks/task-state";
import type { z } from "zod";
import { type FollowOptions, followEvents, isActive } from "./follow-events.ts";
import { type ClientOptions, type Page, type Paging, Transport, v1 } from "./transport.ts";

export { ApiError, ignoreNotFound, Unreachable } from "./api-error.ts";
export type { Episode, Finding, Job, JobEvent, JobSpecInput, Page, Seed };

export interface EpisodeFilter extends Paging {
  purpose?: Purpose;
  verdict?: VerdictStatus;
  taskId?: string;
  seedId?: string;
  caseId?: string;
  /** Only those that have not ended. */
  playing?: boolean;
  /** The interrupted attempts instead. */
  abandoned?: boolean;
}

export interface CalibrationFilter extends Paging {
  jobId?: string;
  judgeKey?: string;
}

export interface QueueFilter extends CalibrationFilter {
  reviewer?: string;
  sampleRate?: number;
  /** Of one page: 50 by default, and 200 at most. */
  limit?: number;
}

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

  jobs(query?: Paging & { kind?: JobKind }): Promise<Page<Job>> {
    return this.#http.list(v1`jobs`, query);
  }

  job(id: string): Promise<Job> {
    return this.#http.json(v1`jobs/${id}`);
  }

  /** Each of a job's events once, to the last, however often the connection or the coordinator drops. */
  events(jobId: string, options: FollowOptions = {}): AsyncGenerator<JobEvent> {
    return followEvents(this.#http, jobId, options);
  }

  /** Gives the job once it has ended or is paused. */
  async wait(jobId: string, options: FollowOptions & { onEvent?(event: JobEvent): void } = {}): Promise<Job> {
    for await (const event of this.events(jobId, options)) {
      options.onEvent?.(event);
      if (event.type !== "job" || isActive(event.status)) continue;
      // The events start at the job's beginning, so it may have been resumed or retried since this one.
      const job = await this.job(jobId);
      if (job.status === event.status) return job;
    }
    return this.job(jobId);
  }

  pause(jobId: string): Promise<Job> {
    return this.#http.json(v1`jobs/${jobId}/pause`, { method: "POST" });
  }

  resume(jobId: string, body: { budgetUsd?: number } = {}): Promise<Job> {
    return this.#http.json(v1`jobs/${jobId}/resume`, { method: "POST", body });
  }

  retry(jobId: string, body: { budgetUsd?: number } = {}): Promise<Job> {
    return this.#http.json(v1`jobs/${jobId}/retry`, { method: "POST", body });
  }

  cancel(jobId: string): Promise<Job> {
    return this.#http.json(v1`jobs/${jobId}/cancel`, { method: "POST" });
  }

  async delete(jobId: string): Promise<void> {
    await this.#http.open(v1`jobs/${jobId}`, { method: "DELETE", once: true });
  }

  episodes(jobId: string, query?: EpisodeFilter): Promise<Page<Episode>> {
    return this.#http.list(v1`jobs/${jobId}/episodes`, query);
  }

  episode(id: string): Promise<Episode> {
    return this.#http.json(v1`episodes/${id}`);
  }

  findings(jobId: string, query?: Paging): Promise<Page<Finding>> {
    return this.#http.list(v1`jobs/${jobId}/findings`, query);
  }

  findingGroups(jobId: string, query?: Paging): Promise<Page<FindingGroup>> {
    return this.#http.list(v1`jobs/${jobId}/finding-groups`, query);
  }

  finding(id: string): Promise<Finding> {
    return this.#http.json(v1`findings/${id}`);
  }

  seeds(jobId: string, query?: Paging): Promise<Page<Seed>> {
    return this.#http.list(v1`jobs/${jobId}/seeds`, query);
  }

  seed(jobId: string, taskId: string, seedId: string): Promise<Seed> {
    return this.#http.json(v1`jobs/${jobId}/seeds/${taskId}/${seedId}`);
  }

  tasks(jobId: string, query?: Paging): Promise<Page<JobTask>> {
    return this.#http.list(v1`jobs/${jobId}/tasks`, query);
  }

  cases(jobId: string, query?: Paging): Promise<Page<Case>> {
    return this.#http.list(v1`jobs/${jobId}/cases`, query);
  }

  caseResults(jobId: string, query?: Paging): Promise<Page<CaseResult>> {
    return this.#http.list(v1`jobs/${jobId}/case-results`, query);
  }

  requests(jobId: string, query?: Paging): Promise<Page<ModelRequest>> {
    return this.#http.list(v1`jobs/${jobId}/requests`, query);
  }

  suiteFile(jobId: string): Promise<SuiteFile> {
    return this.#http.json(v1`jobs/${jobId}/suite`);
  }

  analysis(jobId: string): Promise<Analysis> {
    return this.#http.json(v1`jobs/${jobId}/analysis`);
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

  /** One HTML file, and the episodes whose screenshot it lacks. */
  async report(jobId: string): Promise<{ html: string; missingScreenshots: string[] }> {
    const response = await this.#http.open(v1`jobs/${jobId}/report`);
    const missingScreenshots = response.headers.get("mishap-missing-screenshots")?.split(", ") ?? [];
    return { html: await response.text(), missingScreenshots };
  }

  reviewQueue(query?: QueueFilter): Promise<ReviewQueue> {
    return this.#http.json(v1`review-queue`, { query });
  }

  blindEpisode(id: string): Promise<BlindEpisode> {
    return this.#http.json(v1`review-queue/${id}`);
  }

  review(episodeId: string, body: z.input<typeof NewReview>): Promise<Review> {
    return this.#http.json(v1`episodes/${episodeId}/reviews`, { method: "POST", body, once: true });
  }

  reviews(episodeId: string, query?: Paging): Promise<Page<Review>> {
    return this.#http.list(v1`episodes/${episodeId}/reviews`, query);
  }

  calibration(query?: CalibrationFilter): Promise<Page<JudgeCalibration>> {
    return this.#http.list(v1`calibration`, query);
  }

  /** A suite file, as an object or as its text, needs the `name` to store it under. */
  import(
    body: z.input<typeof ImportBundle> | SuiteFile | string,
    query?: { name?: string },
  ): Promise<ImportReceipt> {
    return this.#http.json(v1`imports`, { method: "POST", body, query, headers: typeOf(body) });
  }

  suites(query?: Paging): Promise<Page<SuiteListing>> {
    return this.#http.list(v1`suites`, query);
  }

  suite(name: string): Promise<Suite> {
    return this.#http.json(v1`suites/${name}`);
  }

  /** Stores bytes, and gives the hash by which a task names them. */
  async upload(body: Uint8Array): Promise<string> {
    const headers = { "content-type": "application/octet-stream" };
    return (await this.#http.json<{ hash: string }>(v1`blobs`, { method: "POST", body, headers })).hash;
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

  desktops(query?: Paging): Promise<Page<DesktopListing>> {
    return this.#http.list(v1`desktops`, query);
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
}

function typeOf(body: object | string): Record<string, string> {
  return typeof body === "string" ? { "content-type": "application/yaml" } : {};
}

/** A page that is not served over HTTPS has no `randomUUID`. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
