import type { Bus } from "@mishap/bus/bus";
import { claimClock } from "../../store/calls/claims.ts";
import type { Database } from "../../store/database/tables.ts";

/** For a worker to reconnect, give up on an unanswered heartbeat and send the next. */
const RECOVERY_MS = 8000;

/** A worker is not silent while nobody can listen: time without this coordinator, NATS or the database is excused. */
export class Presence {
  readonly #db: Database;
  readonly #bus: Bus;
  readonly #leaseMs: number;
  #since: number | undefined;
  #lastSeen = 0;

  constructor(db: Database, bus: Bus, leaseMs: number) {
    this.#db = db;
    this.#bus = bus;
    this.#leaseMs = leaseMs;
  }

  /**
   * A moment, on the database's clock, by which every living worker has had time to be heard; or undefined if
   * there is none yet. Ask every second or so: a long gap is an absence.
   */
  async heardAllBy(): Promise<Date | undefined> {
    const [moment] = await Promise.all([claimClock(this.#db), this.#bus.ping()]).catch(() => []);
    if (!moment) {
      this.#since = undefined;
      return undefined;
    }
    // The wall clock, like the database's, runs on while the machine sleeps.
    const seen = Date.now();
    if (this.#since === undefined || Math.abs(seen - this.#lastSeen) > RECOVERY_MS) this.#since = seen;
    this.#lastSeen = seen;
    return seen - this.#since >= Math.min(this.#leaseMs, RECOVERY_MS) ? moment : undefined;
  }
}
