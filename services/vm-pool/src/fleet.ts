import { Backoff } from "@mishap/runtime/failures/backoff";
import type { Logger } from "@mishap/runtime/logger";
import { sleep } from "@mishap/runtime/sleep";
import type { DesktopKind } from "./desktop-kind.ts";
import { NoRoom, type Provider, type RunningDesktop } from "./provider.ts";

export interface FleetEvents {
  /** A desktop became ready, or room was made for another. */
  onChange(): void;
  onStartFailed(error: unknown, kind: DesktopKind, failuresInARow: number): void;
}

export interface SpareTargets {
  /** Desktops are started until this many are ready or on their way. */
  least: number;
  /** Ready ones beyond this many are destroyed, but for one of each kind that is in demand. */
  most: number;
  /** For all replicas together. */
  limit: number;
}

export interface WantedKinds {
  /** One for each request in line, in the order in which they are to be served. */
  waitedFor: DesktopKind[];
  /** Of all who have a place in line, though they may not be asking just now. */
  promised: DesktopKind[];
  /** Asked for a short while ago. */
  recent: DesktopKind[];
  /** Of the desktops that are started ahead of need. */
  ahead: DesktopKind;
}

/** Before a desktop that found no room is tried again. */
const pollMs = 250;

/** A provider's desktops, from start to destruction. There are never more than the cap. */
export class Fleet {
  readonly #provider: Provider;
  readonly #logger: Logger;
  readonly #events: FleetEvents;
  readonly #closing = new AbortController();
  readonly #work = new Set<Promise<void>>();
  readonly #spares = new Map<RunningDesktop, DesktopKind>();
  readonly #starting: DesktopKind[] = [];
  readonly #failuresInARow = new Map<DesktopKind, number>();
  readonly #backoff = new Backoff({ firstMs: 500, longestMs: 5000 });
  #wanted: Pick<WantedKinds, "waitedFor" | "promised"> = { waitedFor: [], promised: [] };
  #makingWay = 0;
  #size = 0;

  constructor(provider: Provider, logger: Logger, events: FleetEvents) {
    this.#provider = provider;
    this.#logger = logger;
    this.#events = events;
  }

  isFailing(kind: DesktopKind): boolean {
    return this.#failuresInARow.has(kind);
  }

  /** The oldest first. */
  get spares(): RunningDesktop[] {
    return [...this.#spares.keys()];
  }

  /** A ready desktop that nobody has used, which the caller must hand to `destroy`. */
  take(kind: DesktopKind): RunningDesktop | undefined {
    const desktop = this.spares.find((spare) => this.#spares.get(spare) === kind);
    if (desktop) this.#spares.delete(desktop);
    return desktop;
  }

  keepSpares({ least, most, limit }: SpareTargets, wanted: WantedKinds): void {
    const { waitedFor, recent, ahead } = wanted;
    this.#wanted = wanted;
    // In a full cluster a pod just waits, and nothing tells us that these are in its way.
    for (const [spare, kind] of this.#spares)
      if (kind !== ahead && !recent.includes(kind)) this.#discard(spare);
    const byKind = Map.groupBy(this.spares, (spare) => this.#spares.get(spare));
    const likely = byKind.get(ahead) ?? [];
    byKind.delete(ahead);
    // One of each other kind stays, or a job that uses several would waste a desktop at each turn.
    const other = [...byKind.values()].flatMap((spares) => spares.slice(most > 0 ? 1 : 0));
    const room = most > 0 ? Math.max(1, most - byKind.size) : 0;
    for (const desktop of [...likely, ...other].slice(room)) this.#discard(desktop);

    const onTheirWay = [...this.#starting];
    for (const kind of waitedFor) {
      if (onTheirWay.includes(kind)) onTheirWay.splice(onTheirWay.indexOf(kind), 1);
      else if (this.#size < this.#provider.cap) void this.#track(this.#start(limit, kind));
      else this.#makeRoom();
    }
    // Spares of other kinds count, or a job that uses several would replace them all at each turn.
    const isShort = (): boolean =>
      this.#spares.size + this.#starting.length < least ||
      (least > waitedFor.length && likely.length === 0 && !this.#starting.includes(ahead));
    while (isShort() && this.#size < this.#provider.cap) void this.#track(this.#start(limit, ahead));
  }

  destroy(desktop: RunningDesktop): Promise<void> {
    return this.#track(
      desktop
        .destroy()
        .catch((err) => this.#logger.error({ err, desktop: desktop.id }, "a desktop was not removed"))
        .then(() => void this.#size--),
    );
  }

  async close(): Promise<void> {
    this.#closing.abort();
    do {
      for (const desktop of this.spares) this.#discard(desktop);
      await Promise.all(this.#work);
    } while (this.#work.size + this.#spares.size > 0);
  }

  async #start(limit: number, kind: DesktopKind): Promise<void> {
    const { signal } = this.#closing;
    this.#size++;
    this.#starting.push(kind);
    try {
      this.#addSpare(await this.#provider.start(signal, limit, kind), kind);
      this.#failuresInARow.delete(kind);
      this.#backoff.reset();
    } catch (err) {
      if (err instanceof NoRoom) {
        if (this.#wanted.waitedFor.includes(kind)) this.#makeRoom();
      } else if (!signal.aborted) {
        this.#logger.error({ err }, "a desktop did not start");
        const failuresInARow = (this.#failuresInARow.get(kind) ?? 0) + 1;
        this.#failuresInARow.set(kind, failuresInARow);
        this.#events.onStartFailed(err, kind, failuresInARow);
      }
      await sleep(this.isFailing(kind) ? this.#backoff.nextMs() : pollMs, signal).catch(() => {});
      this.#size--;
    } finally {
      this.#starting.splice(this.#starting.indexOf(kind), 1);
    }
  }

  /** A spare of one kind must not keep out a desktop of another, for which somebody waits. */
  #makeRoom(): void {
    const { waitedFor, promised } = this.#wanted;
    const [idle] = this.#spares.entries().find(([, kind]) => !promised.includes(kind)) ?? [];
    if (!idle || this.#makingWay >= waitedFor.length) return;
    this.#spares.delete(idle);
    this.#makingWay++;
    void this.destroy(idle).then(() => this.#makingWay--);
  }

  #addSpare(desktop: RunningDesktop, kind: DesktopKind): void {
    this.#spares.set(desktop, kind);
    const drop = (): void => {
      if (this.#spares.has(desktop) && desktop.stopped.aborted)
        this.#logger.warn({ err: desktop.stopped.reason }, "a spare desktop died");
      this.#discard(desktop);
    };
    for (const unfit of [desktop.stopped, desktop.stale]) {
      if (unfit?.aborted) drop();
      else unfit?.addEventListener("abort", drop);
    }
  }

  #discard(spare: RunningDesktop): void {
    if (this.#spares.delete(spare)) void this.destroy(spare);
  }

  #track(work: Promise<void>): Promise<void> {
    const tracked = work.then(() => {
      this.#work.delete(tracked);
      this.#events.onChange();
    });
    this.#work.add(tracked);
    return tracked;
  }
}
