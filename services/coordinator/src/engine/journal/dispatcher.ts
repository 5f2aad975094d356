import { setImmediate } from "node:timers/promises";
import type { Bus } from "@mishap/bus/bus";
import type { Logger } from "@mishap/runtime/logger";
import type { RawBuilder } from "kysely";
import { fromNow, now } from "../../store/database/fragments.ts";
import type { Database } from "../../store/database/tables.ts";
import { notePositions, takeNextCalls } from "./call-windows.ts";

const TICKET_CHECK_MS = 5000;

/**
 * The `published_at` of a call with no ticket, for `recover` to give it one after a pause. Until then it keeps its
 * place in the window, so that few of the job's other calls run into the same outage.
 */
export function republishIn(ms: number): RawBuilder<Date> {
  return fromNow(ms - TICKET_CHECK_MS);
}

/** Publishes tickets for journalled calls, a bounded window for each job and subject. */
export class Dispatcher {
  readonly #db: Database;
  readonly #bus: Bus;
  readonly #logger: Logger;
  readonly #running = new Map<string, { again: boolean; done: Promise<void> }>();

  constructor(db: Database, bus: Bus, logger: Logger) {
    this.#db = db;
    this.#bus = bus;
    this.#logger = logger;
  }

  /** Fills the job's windows in the background. `recover` makes up for a failure. */
  topUp(jobId: string): void {
    const running = this.#running.get(jobId);
    if (running) {
      running.again = true;
      return;
    }
    const state = { again: false, done: Promise.resolve() };
    // The wait lets one round serve all the calls that were answered together.
    state.done = setImmediate()
      .then(() => {
        state.again = false;
        return this.#publish(jobId);
      })
      .catch((error) => this.#logger.warn({ err: error, jobId }, "calls were not published"))
      .finally(() => {
        this.#running.delete(jobId);
        if (state.again) this.topUp(jobId);
      });
    this.#running.set(jobId, state);
  }

  /** Replaces the tickets that NATS has lost, and fills each of the job's windows. */
  async recover(jobId: string): Promise<void> {
    const unclaimed = await this.#db
      .selectFrom("calls")
      .select(["id", "position"])
      .where("job_id", "=", jobId)
      .where("status", "=", "pending")
      .where("published_at", "<", fromNow(-TICKET_CHECK_MS))
      .execute();
    for (const { id, position } of unclaimed) {
      const held = position !== null && (await this.#bus.queue.holds(position, id));
      await this.#db
        .updateTable("calls")
        .set({ published_at: held ? now : null })
        .where("id", "=", id)
        .where("published_at", "is not", null)
        .execute();
    }
    this.topUp(jobId);
  }

  async idle(): Promise<void> {
    while (this.#running.size > 0) await Promise.all([...this.#running.values()].map(({ done }) => done));
  }

  async #publish(jobId: string): Promise<void> {
    const calls = await takeNextCalls(this.#db, jobId);
    if (calls.length === 0) return;
    const sent = await Promise.allSettled(
      calls.map(async ({ id, subject, traceparent }) => ({
        id,
        place: await this.#bus.queue.publish(subject, { jobId, callId: id }, traceparent),
      })),
    );
    await notePositions(
      this.#db,
      sent.flatMap((each) => (each.status === "fulfilled" ? [each.value] : [])),
    );
    const failed = sent.find((each) => each.status === "rejected");
    if (failed) throw failed.reason;
  }
}
