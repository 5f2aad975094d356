import type { Bus } from "@mishap/bus/bus";
import { readClock } from "../store/database/fragments.ts";
import type { Database } from "../store/database/tables.ts";
import type { CallHooks } from "./dispatch/call-hooks.ts";
import { expireClaims } from "./dispatch/end-attempts.ts";
import { expireReservations } from "./money/settle-reservations.ts";

/** For a worker to reconnect, give up on an unanswered heartbeat and send the next. */
const RECOVERY_MS = 8000;

/**
 * Gives a function that clears up after silent workers. Call it every second or so: a long gap is an absence.
 * A worker is not silent while nobody can listen, so time without this coordinator, NATS or the database is excused.
 */
export function clearUp(db: Database, bus: Bus, hooks: CallHooks, leaseMs: number): () => Promise<void> {
  let presentSince: number | undefined;
  let lastSeen = 0;
  return async () => {
    const [heardBy] = await Promise.all([readClock(db), bus.ping()]).catch(() => []);
    if (!heardBy) {
      presentSince = undefined;
      return;
    }
    // The wall clock, like the database's, runs on while the machine sleeps.
    const seen = Date.now();
    if (presentSince === undefined || Math.abs(seen - lastSeen) > RECOVERY_MS) presentSince = seen;
    lastSeen = seen;
    if (seen - presentSince < Math.min(leaseMs, RECOVERY_MS)) return;
    await expireClaims(db, hooks, heardBy).finally(() => expireReservations(db, leaseMs));
  };
}
