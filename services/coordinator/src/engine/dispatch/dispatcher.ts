import { setImmediate } from "node:timers/promises";
import type { Bus } from "@mishap/bus/bus";
import type { Logger } from "@mishap/runtime/logger";
import { notePositions, noteTicketCheck, staleTickets, takeNextCalls } from "../../store/calls/tickets.ts";
import type { Database } from "../../store/database/tables.ts";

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
    for (const { id, position } of await staleTickets(this.#db, jobId))
      await noteTicketCheck(this.#db, id, position !== null && (await this.#bus.queue.holds(position, id)));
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
