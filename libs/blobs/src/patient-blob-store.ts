import { AsyncLocalStorage } from "node:async_hooks";
import { kindOf, withRemedy } from "@mishap/runtime/failures/failure-kind";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import type { Logger } from "@mishap/runtime/logger";
import { BlobHash } from "@mishap/schemas/common/blob-hash";
import { JobBlocked, Outage } from "@mishap/schemas/common/call-errors";
import { BlobLost, type BlobStore } from "./blob-store.ts";

interface Patience {
  signal: AbortSignal;
  patienceMs: number;
  logger: Logger;
  /** Stops new work, while this work waits on in case the operator is quick. */
  pauseJob(reason: string): Promise<unknown>;
}

const waiting = new AsyncLocalStorage<Patience & { gaveUp: AbortController }>();

/**
 * Within `work`, a patient store waits for an outage to end. If it gives up, this throws why, whatever `work`
 * made of the error: a result that lacks a blob must not be stored.
 */
export async function waitingOutOutages<Result>(
  patience: Patience,
  work: () => Promise<Result>,
): Promise<Result> {
  const gaveUp = new AbortController();
  return waiting.run({ ...patience, gaveUp }, work).finally(() => gaveUp.signal.throwIfAborted());
}

/** Outside `waitingOutOutages` it fails at once, as an HTTP request should. */
export function patientBlobStore(store: BlobStore): BlobStore {
  const byHash =
    <Result>(operation: (hash: BlobHash) => Promise<Result>) =>
    async (hash: BlobHash): Promise<Result> => {
      BlobHash.parse(hash);
      return persist(() => operation(hash));
    };
  return {
    put: (bytes) => persist(() => store.put(bytes)),
    get: byHash((hash) => store.get(hash)),
    has: byHash((hash) => store.has(hash)),
    lastPut: byHash((hash) => store.lastPut(hash)),
    delete: byHash((hash) => store.delete(hash)),
  };
}

async function persist<Result>(operation: () => Promise<Result>): Promise<Result> {
  const patience = waiting.getStore();
  if (!patience) return operation();
  const { patienceMs, logger, pauseJob, gaveUp } = patience;
  let remedy: string | undefined;

  async function attempt(): Promise<Result> {
    try {
      return await operation();
    } catch (cause) {
      if (cause instanceof BlobLost) throw cause;
      const reason = `The blob store fails: ${withRemedy(cause)}`;
      if (remedy === undefined && kindOf(cause) === "operator") {
        remedy = reason;
        pauseJob(reason).catch((err) => logger.warn({ err }, "the job was not paused"));
      }
      throw new Outage(reason);
    }
  }

  const signal = AbortSignal.any([patience.signal, gaveUp.signal]);
  return waitOut(attempt, { signal, patienceMs, logger }).catch((error) => {
    if (error instanceof BlobLost) throw error;
    gaveUp.abort(remedy && error instanceof JobBlocked ? new JobBlocked(remedy) : error);
    throw gaveUp.signal.reason;
  });
}
