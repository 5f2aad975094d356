import type { Logger } from "@mishap/runtime/logger";
import { NoRoom } from "../provider.ts";
import { type KeptClaim, keepClaim } from "./keep-claim.ts";
import type { Machine, MachineAddress, MachineSource } from "./machine.ts";
import type { Place, Places } from "./places.ts";

export interface FixedGuest {
  readonly id: string;
  readonly image?: string;
  /** Puts it back in its clean state and starts it. */
  reset(signal: AbortSignal): Promise<MachineAddress>;
  stop?(): Promise<void>;
}

interface Custody {
  held: Promise<{ place: Place; claim: KeptClaim }>;
  users: number;
}

/**
 * Guests that exist already, each reset before every use. They all share one place, so the replica that has
 * any of them in hand is the only one that can hand out the others.
 */
export class FixedMachines implements MachineSource {
  readonly cap: number;
  /** The longest unused first, so that a broken guest does not hide the others. */
  readonly #idle: FixedGuest[];
  readonly #places: Places;
  readonly #termMs: number;
  readonly #logger: Logger;
  #custody: Custody | undefined;

  constructor(guests: FixedGuest[], places: Places, termMs: number, logger: Logger) {
    this.cap = guests.length;
    this.#idle = [...guests];
    this.#places = places;
    this.#termMs = termMs;
    this.#logger = logger;
  }

  async acquire(signal: AbortSignal): Promise<Machine> {
    await using undo = new AsyncDisposableStack();
    const { lost: withdrawn, settled: confirm } = await this.#joinCustody(undo);
    await confirm();
    const guest = withdrawn.aborted ? undefined : this.#idle.shift();
    if (!guest) throw new NoRoom();
    undo.defer(() => void this.#idle.push(guest));
    // A withdrawn guest may be another replica's by now.
    undo.defer(() => confirm().then(() => (withdrawn.aborted ? undefined : guest.stop?.())));
    const address = await guest.reset(AbortSignal.any([signal, withdrawn]));
    const owned = undo.move();
    return {
      id: guest.id,
      image: guest.image,
      address,
      withdrawn,
      confirm,
      destroy: () => owned.disposeAsync(),
    };
  }

  async #joinCustody(undo: AsyncDisposableStack): Promise<KeptClaim> {
    this.#custody ??= { held: this.#takeCustody(), users: 0 };
    const custody = this.#custody;
    custody.users++;
    undo.defer(async () => {
      if (--custody.users > 0) return;
      this.#custody = undefined;
      const held = await custody.held.catch(() => undefined);
      await held?.claim.stop();
      await held?.place.free();
    });
    return (await custody.held).claim;
  }

  async #takeCustody(): Promise<Awaited<Custody["held"]>> {
    const since = Date.now();
    const termMs = this.#termMs;
    const place = await this.#places.take({ limit: 1, ttlMs: termMs });
    return { place, claim: keepClaim({ termMs, since, renew: place.renew }, this.#logger) };
  }
}
