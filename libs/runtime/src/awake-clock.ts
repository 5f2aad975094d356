import { Outage } from "@mishap/schemas/common/call-errors";

const TICK_MS = 500;
/** A busy process is late by less than this. */
const LONGEST_GAP_MS = 2000;

let lastReading = performance.now();
let awakeMs = 0;

/**
 * Milliseconds for which this process has been running. Time in which it was stopped, as when a laptop sleeps,
 * hardly counts, so a limit on this clock does not blame others for a silence that it could not have heard.
 */
export function awakeNow(): number {
  const now = performance.now();
  awakeMs += Math.min(now - lastReading, LONGEST_GAP_MS);
  lastReading = now;
  return awakeMs;
}

setInterval(awakeNow, TICK_MS).unref();

/** Like `setTimeout`, on that clock. It does not keep the process alive. */
export class AwakeTimer implements Disposable {
  readonly #ms: number;
  readonly #onEnd: () => void;
  #endsAt: number;
  #timer: NodeJS.Timeout;

  constructor(ms: number, onEnd: () => void) {
    this.#ms = ms;
    this.#onEnd = onEnd;
    this.#endsAt = awakeNow() + ms;
    this.#timer = this.#checkIn(ms);
  }

  /** Gives it its whole time again. */
  refresh(): void {
    this.#endsAt = awakeNow() + this.#ms;
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
  }

  #checkIn(ms: number): NodeJS.Timeout {
    return setTimeout(() => {
      const leftMs = this.#endsAt - awakeNow();
      if (leftMs > 0) this.#timer = this.#checkIn(leftMs);
      else this.#onEnd();
    }, ms).unref();
  }
}

/** Like `AbortSignal.timeout`, on that clock. */
export function awakeTimeout(ms: number): Disposable & { signal: AbortSignal } {
  const timeout = new AbortController();
  const timer = new AwakeTimer(ms, () => timeout.abort(new Outage(`Timed out after ${ms / 1000} s`)));
  return { signal: timeout.signal, [Symbol.dispose]: () => timer[Symbol.dispose]() };
}
