import { setImmediate } from "node:timers/promises";
import { willMend } from "@mishap/runtime/failures/failure-kind";

/** Keeps a statement under PostgreSQL's limit on parameters, and skips one with no rows. */
export async function inBatches<Row>(
  rows: readonly Row[],
  use: (batch: Row[]) => Promise<unknown>,
  size = 500,
): Promise<void> {
  for (let start = 0; start < rows.length; start += size) await use(rows.slice(start, start + size));
}

/** Bounds how long a batch holds a lock and the event loop. */
const LARGEST_BATCH = 200;
/** A batch on a connection that died silently must not hold up the rest for ever. */
const STALL_MS = 15_000;

interface Waiter<Item, Result> extends PromiseWithResolvers<Result> {
  item: Item;
}

/**
 * Round trips are most of what the database costs. So each key has one batch under way, and the items that
 * arrive meanwhile make up its next. A lone item waits for nothing.
 */
export class Batcher<Item, Result> {
  readonly #run: (items: Item[], key: string) => Promise<Result[]>;
  readonly #queues = new Map<string, Waiter<Item, Result>[]>();

  /** `run` gives a result for each item, in order. If it throws, it must be safe to run the items again. */
  constructor(run: (items: Item[], key: string) => Promise<Result[]>) {
    this.#run = run;
  }

  add(item: Item, key = ""): Promise<Result> {
    const waiter = { ...Promise.withResolvers<Result>(), item };
    const queue = this.#queues.get(key);
    if (queue) queue.push(waiter);
    else void this.#drain(key, [waiter]);
    return waiter.promise;
  }

  async #drain(key: string, queue: Waiter<Item, Result>[]): Promise<void> {
    this.#queues.set(key, queue);
    while (queue.length > 0) {
      // Lets items gather. Besides, PGlite answers without ever yielding to the event loop.
      await setImmediate();
      const over = Promise.withResolvers<void>();
      const stall = setTimeout(over.resolve, STALL_MS);
      void this.#settle(key, queue.splice(0, LARGEST_BATCH)).then(over.resolve);
      await over.promise;
      clearTimeout(stall);
    }
    this.#queues.delete(key);
  }

  async #settle(key: string, batch: Waiter<Item, Result>[]): Promise<void> {
    try {
      const items = batch.map(({ item }) => item);
      const results = await this.#run(items, key);
      for (const [index, { resolve }] of batch.entries()) resolve(results[index] as Result);
    } catch (error) {
      if (batch.length === 1 || willMend(error)) for (const { reject } of batch) reject(error);
      // One bad item must not fail the others.
      else for (const waiter of batch) await this.#settle(key, [waiter]);
    }
  }
}
