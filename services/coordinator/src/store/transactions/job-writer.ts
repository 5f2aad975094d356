import { Batcher } from "../database/batcher.ts";
import type { Database } from "../database/tables.ts";
import { type LockedJob, withJob } from "./with-job.ts";

/** One kind of write, made for many items at once. */
export interface Operation<Item, Result> {
  /** Items about the same thing go to `write` one after another, so that each sees what the last did. */
  about(item: Item): string;
  /** Gives a result for each item, in order. */
  write(job: LockedJob, items: Item[]): Promise<Result[]>;
  /** For an operation that takes a lock which other jobs need too. */
  last?: boolean;
}

interface Write {
  operation: Operation<unknown, unknown>;
  item: unknown;
}

/** The writes that wait for a job's row share a transaction. None is answered before it has committed. */
export class JobWriter {
  readonly #batches: Batcher<Write, unknown>;

  constructor(db: Database) {
    this.#batches = new Batcher((writes, jobId) => withJob(db, jobId, (job) => writeAll(job, writes)));
  }

  write<Item, Result>(jobId: string, operation: Operation<Item, Result>, item: Item): Promise<Result> {
    return this.#batches.add({ operation, item }, jobId) as Promise<Result>;
  }
}

async function writeAll(job: LockedJob, writes: Write[]): Promise<unknown[]> {
  const results = new Map<Write, unknown>();
  const ordered = writes.toSorted((a, b) => Number(!!a.operation.last) - Number(!!b.operation.last));
  for (const [operation, own] of Map.groupBy(ordered, (write) => write.operation)) {
    for (const turn of inTurns(own)) {
      const items = turn.map(({ item }) => item);
      const answers = await operation.write(job, items);
      for (const [index, write] of turn.entries()) results.set(write, answers[index]);
    }
  }
  return writes.map((write) => results.get(write));
}

/** No two writes of a turn are about the same thing. */
function inTurns(writes: Write[]): Iterable<Write[]> {
  const seen = new Map<string, number>();
  return Map.groupBy(writes, ({ operation, item }) => {
    const topic = operation.about(item);
    const turn = seen.get(topic) ?? 0;
    seen.set(topic, turn + 1);
    return turn;
  }).values();
}
