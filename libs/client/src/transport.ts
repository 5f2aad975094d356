import { errorOf, Unreachable } from "./api-error.ts";

export interface ClientOptions {
  /** The coordinator's address, without `/v1`. */
  url: string;
  token: string;
  /** How often a request that is safe to repeat is sent while the coordinator is away. 3 by default. */
  tries?: number;
  /** How long one try may take. Two minutes by default. Streams have no limit. */
  timeoutMs?: number;
}

export interface Page<Item> {
  items: Item[];
  /** The `cursor` that gives the items after these, if there are any. */
  next: string | null;
}

export interface Paging {
  /** The most items to give, from as many pages as it takes. All of them by default. */
  limit?: number;
  cursor?: string | null;
}

interface ApiRequest {
  method?: "POST" | "DELETE";
  /** Parameters without a value are left out. */
  query?: object;
  headers?: Record<string, string>;
  /** Text, bytes and forms are sent as they are, and anything else as JSON. */
  body?: object | string;
  /** In place of the client's. 1 for a request that does harm if it is acted on twice. */
  tries?: number;
  signal?: AbortSignal;
}

const LARGEST_PAGE = 200;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 15_000;

/** How requests reach a coordinator. It knows no route. */
export class Transport {
  readonly url: string;
  readonly #token: string;
  readonly #tries: number;
  readonly #timeoutMs: number;

  constructor({ url, token, tries = 3, timeoutMs = 120_000 }: ClientOptions) {
    // `fetch` would make an outage of either, and quote the token.
    if (!/^https?:\/\//i.test(url)) throw new TypeError(`"${url}" is not an http or https URL`);
    if (/[^ -\u00ff]/.test(token.trim()))
      throw new TypeError("The token holds a character that cannot be sent");
    this.url = url.replace(/\/+$/, "");
    this.#token = token.trim();
    this.#tries = tries;
    this.#timeoutMs = timeoutMs;
  }

  async json<Answer>(path: string, request: ApiRequest = {}): Promise<Answer> {
    const answer = await this.read(path, request);
    if (answer.type.includes("json")) return JSON.parse(await answer.text());
    throw new Error(`${this.url} is not a Mishap coordinator: its answer is not JSON`);
  }

  async list<Item>(path: string, { limit = Infinity, cursor, ...filter }: Paging = {}): Promise<Page<Item>> {
    const items: Item[] = [];
    let next = cursor;
    do {
      const query = { ...filter, limit: Math.min(LARGEST_PAGE, limit - items.length), cursor: next };
      const page: Page<Item> = await this.json(path, { query });
      items.push(...page.items);
      next = page.next;
    } while (next && items.length < limit);
    return { items, next };
  }

  /** A whole answer. One that breaks off counts as none. */
  read(path: string, request: ApiRequest = {}): Promise<Blob> {
    return this.#repeat(request, async () => {
      const response = await this.#send(path, { ...request, signal: AbortSignal.timeout(this.#timeoutMs) });
      return response.blob().catch((error) => this.lost(error));
    });
  }

  /** An answer whose body is still to be read. */
  open(path: string, request: ApiRequest = {}): Promise<Response> {
    return this.#repeat(request, () => this.#send(path, request));
  }

  async #repeat<Result>({ tries, signal }: ApiRequest, attempt: () => Promise<Result>): Promise<Result> {
    for (let tried = 1; ; tried++) {
      try {
        return await attempt();
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof Unreachable) || tried >= (tries ?? this.#tries)) throw error;
      }
      await pause(Math.min(FIRST_PAUSE_MS * 2 ** (tried - 1), LONGEST_PAUSE_MS), signal);
    }
  }

  async #send(path: string, { method, query = {}, headers, body, signal }: ApiRequest): Promise<Response> {
    const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
    const search = given.length > 0 ? `?${new URLSearchParams(given)}` : "";
    const isJson = typeof body === "object" && !(body instanceof Uint8Array || body instanceof FormData);
    const response = await fetch(this.url + path + search, {
      method,
      headers: {
        ...(isJson && { "content-type": "application/json" }),
        ...headers,
        authorization: `Bearer ${this.#token}`,
      },
      body: isJson ? JSON.stringify(body) : (body as string | Uint8Array<ArrayBuffer> | FormData | undefined),
      signal,
    }).catch((error) => this.lost(error));
    if (!response.ok) throw await errorOf(response);
    return response;
  }

  lost(error: Error): never {
    throw new Unreachable(`Cannot reach the coordinator at ${this.url}`, { cause: error.cause ?? error });
  }
}

/** A path under `/v1`, with its parameters escaped. */
export function v1(parts: TemplateStringsArray, ...parameters: string[]): string {
  return `/v1/${String.raw(parts, ...parameters.map(encodeURIComponent))}`;
}

/** Waits between half of `ms` and all of it, so that clients do not all come back at once. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const timer = setTimeout(wake, (ms * (1 + Math.random())) / 2);
    function wake(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    }
    signal?.addEventListener("abort", wake);
  });
  signal?.throwIfAborted();
}
