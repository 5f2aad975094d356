import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type * as vmPool from "@mishap/schemas/subjects/vm-pool";
import type { DesktopKind } from "./desktop-kind.ts";

export type LeaseRequest = InputOf<typeof vmPool.lease>;
export type LeaseAnswer = OutputOf<typeof vmPool.lease>;

export interface Waiter {
  request: LeaseRequest;
  kind: DesktopKind;
  answer(answer: LeaseAnswer): void;
}

interface Place {
  /** Missing between a `busy` answer and the holder's next request. */
  waiter?: Waiter;
  kind: DesktopKind;
  timer: NodeJS.Timeout;
}

export const busy: LeaseAnswer = { status: "busy", retryAfterMs: 50 };
const placeKeptMs = 10_000;

export function holderKey({ jobId, holder }: LeaseRequest): string {
  return JSON.stringify([jobId, holder]);
}

/** Requests that wait for a desktop. A holder that is told `busy` and asks again keeps its place. */
export class WaitingLine {
  readonly #holdMs: number;
  readonly #places = new Map<string, Place>();

  constructor(holdMs: number) {
    this.#holdMs = holdMs;
  }

  /** In order of first arrival. */
  get waiters(): Waiter[] {
    return [...this.#places.values()].flatMap(({ waiter }) => waiter ?? []);
  }

  /** Also of holders who are between two requests, or are asking another replica. */
  get kinds(): DesktopKind[] {
    return [...this.#places.values()].map(({ kind }) => kind);
  }

  join(request: LeaseRequest, kind: DesktopKind): Promise<LeaseAnswer> {
    const key = holderKey(request);
    const { promise, resolve } = Promise.withResolvers<LeaseAnswer>();
    const answer = (reply: LeaseAnswer): void => {
      clearTimeout(timer);
      const forget = (): void => void this.#places.delete(key);
      if (reply.status === "busy")
        this.#places.set(key, { kind, timer: setTimeout(forget, placeKeptMs).unref() });
      else forget();
      resolve(reply);
    };
    this.#places.get(key)?.waiter?.answer(busy);
    clearTimeout(this.#places.get(key)?.timer);
    const timer = setTimeout(answer, this.#holdMs, busy);
    this.#places.set(key, { waiter: { request, kind, answer }, kind, timer });
    return promise;
  }

  answerAll(answer: LeaseAnswer): void {
    for (const waiter of this.waiters) waiter.answer(answer);
  }
}
