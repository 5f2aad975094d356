import { randomUUID } from "node:crypto";
import { POLITE } from "@mishap/runtime/failures/backoff";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import type { Episode } from "@mishap/schemas/episodes/episode";
import type { Estimate } from "@mishap/schemas/jobs/estimate";
import type { Job } from "@mishap/schemas/jobs/job";
import type { JobSpecInput } from "@mishap/schemas/jobs/job-spec";
import { apiError, Unreachable } from "./api-error.ts";

const answerLimitMs = 120_000;
const retries = { tries: 3, pace: POLITE, giveUp: (last: Error): Error => last };

interface Request {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
  signal?: AbortSignal;
}

export function jobPath(id: string, part?: string): string {
  return `/v1/jobs/${encodeURIComponent(id)}${part ? `/${part}` : ""}`;
}

export class CoordinatorClient {
  readonly url: string;
  readonly #token: string;

  constructor({ url, token }: { url: string; token: string }) {
    this.url = url.replace(/\/+$/, "");
    this.#token = token;
  }

  /** The key makes a repeated request safe: it cannot start a second paid job. */
  submit(spec: JobSpecInput): Promise<Job> {
    return this.post("/v1/jobs", spec, { "idempotency-key": randomUUID() });
  }

  estimate(spec: JobSpecInput): Promise<Estimate> {
    return this.post("/v1/jobs/estimate", spec);
  }

  job(id: string): Promise<Job> {
    return this.#json(jobPath(id));
  }

  episode(id: string): Promise<Episode> {
    return this.#json(`/v1/episodes/${encodeURIComponent(id)}`);
  }

  control(id: string, verb: "cancel" | "pause" | "resume" | "retry", body: object = {}): Promise<Job> {
    return this.post(jobPath(id, verb), body);
  }

  async upload(body: Uint8Array<ArrayBuffer>): Promise<string> {
    const headers = { "content-type": "application/octet-stream" };
    return (await this.#json<{ hash: string }>("/v1/blobs", { method: "POST", headers, body })).hash;
  }

  get<Result>(path: string): Promise<Result> {
    return this.#json(path);
  }

  async blob(hash: string): Promise<Uint8Array> {
    return (await this.send(`/v1/blobs/${hash}`, { signal: AbortSignal.timeout(answerLimitMs) })).bytes();
  }

  /** Follows a list's pages. */
  async list<Item>(path: string, most = Number.POSITIVE_INFINITY): Promise<Page<Item>> {
    const items: Item[] = [];
    let next: string | null = null;
    do {
      const query = new URLSearchParams({ limit: String(Math.min(200, most - items.length)) });
      if (next) query.set("cursor", next);
      const page: Page<Item> = await this.#json(`${path}${path.includes("?") ? "&" : "?"}${query}`);
      items.push(...page.items);
      next = page.next;
    } while (next && items.length < most);
    return { items, next };
  }

  /** One request. Throws unless it succeeds. */
  async send(path: string, request: Request): Promise<Response> {
    const headers = { ...request.headers, authorization: `Bearer ${this.#token}` };
    const response = await fetch(this.url + path, { ...request, headers }).catch((error: Error) => {
      throw new Unreachable(`Cannot reach the coordinator at ${this.url}`, { cause: error.cause ?? error });
    });
    if (!response.ok) throw await apiError(response);
    return response;
  }

  /** Sent again if no answer comes, so the route must bear repeating. */
  post<Result>(path: string, body: object, headers: Record<string, string> = {}): Promise<Result> {
    return this.#json(path, {
      method: "POST",
      headers: { ...headers, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  }

  #json<Result>(path: string, request: Request = {}): Promise<Result> {
    return waitOut(async () => {
      const response = await this.send(path, { ...request, signal: AbortSignal.timeout(answerLimitMs) });
      if (response.headers.get("content-type")?.includes("json")) return (await response.json()) as Result;
      throw new Error(`${this.url} is not a Mishap coordinator: its answer is not JSON`);
    }, retries);
  }
}

export interface Page<Item> {
  items: Item[];
  next: string | null;
}
