import type { Bus } from "@mishap/bus/bus";
import type { Logger } from "@mishap/runtime/logger";
import { notePositions, noteTicketCheck, staleTickets, takeNextCalls } from "../../store/calls/tickets.ts";
import { Batcher } from "../../store/database/batcher.ts";
import type { Database } from "../../store/database/tables.ts";

/** Publishes tickets for journalled calls, a bounded window for each job and subject. */
export class Dispatcher {
  readonly #db: Database;
  readonly #bus: Bus;
  readonly #logger: Logger;
  /** One round serves all the calls that were answered together. */
  readonly #rounds = new Batcher(async (asked: null[], jobId) => {
    await this.#publish(jobId).catch((err) => this.#logger.warn({ err, jobId }, "calls were not published"));
    return asked;
  });
  readonly #due = new Set<Promise<null>>();

  constructor(db: Database, bus: Bus, logger: Logger) {
    this.#db = db;
    this.#bus = bus;
    this.#logger = logger;
  }

  /** Fills the job's windows in the background. `recover` makes up for a failure. */
  topUp(jobId: string): void {
    const round: Promise<null> = this.#rounds.add(null, jobId).finally(() => this.#due.delete(round));
    this.#due.add(round);
  }

  /** Replaces the tickets that NATS has lost, and fills each of the job's windows. */
  async recover(jobId: string): Promise<void> {
    for (const { id, position } of await staleTickets(this.#db, jobId))
      await noteTicketCheck(this.#db, id, position !== null && (await this.#bus.queue.holds(position, id)));
    this.topUp(jobId);
  }

  async idle(): Promise<void> {
    while (this.#due.size > 0) await Promise.all(this.#due);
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
