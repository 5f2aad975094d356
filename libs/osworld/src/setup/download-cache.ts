import { buffer } from "node:stream/consumers";
import { aborted } from "node:util";
import { BlobLost, type BlobStore } from "@mishap/blobs/blob-store";
import { awakeTimeout } from "@mishap/runtime/awake-clock";
import { errorMessage } from "@mishap/runtime/error-message";
import { POLITE } from "@mishap/runtime/failures/backoff";
import { kindOfStatus } from "@mishap/runtime/failures/failure-kind";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import type { GuardedFetch } from "@mishap/runtime/network/guarded-fetch";
import { limitBytes } from "@mishap/runtime/network/limit-bytes";
import type { BlobHash } from "@mishap/schemas/common/blob-hash";
import { Outage } from "@mishap/schemas/common/call-errors";
import { SetupFailed } from "./setup-context.ts";

const MAX_BYTES = 512 * 2 ** 20;
const TIMEOUT_MS = 300_000;
/** After this, only the setup fails: a link may be dead for good, and must not hold up the other tasks. */
const LONGEST_WAIT_MS = 60_000;

/** Which blob holds each URL's content. */
export interface DownloadIndex {
  find(url: string, signal: AbortSignal): Promise<BlobHash | null>;
  note(url: string, blob: BlobHash, signal: AbortSignal): Promise<void>;
}

/** Fetches each URL once, so that every episode of a task starts from the same files. */
export class DownloadCache {
  readonly #index: DownloadIndex;
  readonly #blobs: BlobStore;
  readonly #fetch: GuardedFetch;
  readonly #patienceMs: number;
  readonly #underWay = new Map<string, Promise<Buffer>>();

  constructor(index: DownloadIndex, blobs: BlobStore, fetch: GuardedFetch, patienceMs = LONGEST_WAIT_MS) {
    this.#index = index;
    this.#blobs = blobs;
    this.#fetch = fetch;
    this.#patienceMs = Math.min(patienceMs, LONGEST_WAIT_MS);
  }

  /** Throws `SetupFailed` if the file cannot be had. */
  async get(url: string, signal: AbortSignal): Promise<Buffer> {
    signal.throwIfAborted();
    const another = this.#underWay.get(url);
    if (!another) {
      const own = this.#lookUpOrFetch(url, signal).finally(() => this.#underWay.delete(url));
      this.#underWay.set(url, own);
      return own;
    }
    try {
      return await Promise.race([
        another,
        aborted(signal, another).then(() => Promise.reject(signal.reason)),
      ]);
    } catch (error) {
      if (error instanceof SetupFailed) throw error;
      // The episode that was fetching it may have been cancelled.
      return this.get(url, signal);
    }
  }

  async #lookUpOrFetch(url: string, signal: AbortSignal): Promise<Buffer> {
    const known = await this.#index.find(url, signal);
    try {
      if (known) return await this.#blobs.get(known);
    } catch (error) {
      if (!(error instanceof BlobLost)) throw error;
    }
    const patience = {
      signal,
      patienceMs: this.#patienceMs,
      pace: POLITE,
      giveUp: (last: Error): Error => last,
    };
    const content = await waitOut(() => this.#download(url, signal), patience).catch((error) => {
      signal.throwIfAborted();
      throw new SetupFailed(`Cannot download ${url}: ${errorMessage(error)}`);
    });
    await this.#index.note(url, await this.#blobs.put(content), signal);
    return content;
  }

  async #download(url: string, signal: AbortSignal): Promise<Buffer> {
    using timeout = awakeTimeout(TIMEOUT_MS);
    const { ok, status, body } = await this.#fetch(url, {
      signal: AbortSignal.any([signal, timeout.signal]),
    });
    if (ok) return await buffer(limitBytes(body, MAX_BYTES));
    await body?.cancel();
    throw new (kindOfStatus(status) === "passing" ? Outage : Error)(`HTTP ${status}`);
  }
}
