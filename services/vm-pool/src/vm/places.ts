import { randomUUID } from "node:crypto";
import type { Requests } from "@mishap/bus/requests";
import { errorMessage } from "@mishap/runtime/error-message";
import type { Logger } from "@mishap/runtime/logger";
import { freePlace, holdPlace } from "@mishap/schemas/subjects/desktop-registry";
import type { DesktopProvider } from "@mishap/schemas/tasks/desktop-offer";
import { NoRoom } from "../provider.ts";

export interface Place {
  readonly id: string;
  /** False if it lapsed and another place has been taken since. */
  renew(): Promise<boolean>;
  /** Never fails: a place that is not freed lapses. */
  free(): Promise<void>;
}

const refusalLastsMs = 500;
const timeoutMs = 5000;

/** One provider's room for desktops, which the coordinator shares out among the replicas. */
export class Places {
  readonly #requests: Requests;
  readonly #provider: DesktopProvider;
  readonly #logger: Logger;
  #turn: Promise<unknown> = Promise.resolve();
  #refusedUntil = 0;

  constructor(requests: Requests, provider: DesktopProvider, logger: Logger) {
    this.#requests = requests;
    this.#provider = provider;
    this.#logger = logger;
  }

  /** Throws `NoRoom`. Requests go one at a time, so that one refusal answers all that are waiting. */
  take({ limit, ttlMs }: { limit: number; ttlMs: number }): Promise<Place> {
    const id = randomUUID();
    const hold = async (cap: number): Promise<boolean> => {
      const request = { id, provider: this.#provider, cap, ttlMs };
      return (await this.#requests.send(holdPlace, request, { timeoutMs })).held;
    };
    const taking = this.#turn.then(async (): Promise<Place> => {
      if (performance.now() < this.#refusedUntil) throw new NoRoom();
      const held = await hold(limit).catch((error) => {
        this.#logger.warn({ reason: errorMessage(error) }, "no desktop can start without the coordinator");
        // It may have been granted all the same.
        void this.#free(id);
      });
      // With a cap of nought, only a place that is still there can be held.
      if (held)
        return { id, renew: () => hold(0), free: () => this.#free(id).then(() => this.#forgetRefusal()) };
      this.#refusedUntil = performance.now() + refusalLastsMs;
      throw new NoRoom();
    });
    this.#turn = taking.catch(() => {});
    return taking;
  }

  #forgetRefusal(): void {
    this.#refusedUntil = 0;
  }

  async #free(id: string): Promise<void> {
    await this.#requests
      .send(freePlace, { id }, { timeoutMs })
      .catch((error) => this.#logger.debug({ reason: errorMessage(error) }, "a place was left to lapse"));
  }
}
