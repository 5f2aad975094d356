import { Backoff } from "@mishap/runtime/failures/backoff";
import type { Logger } from "@mishap/runtime/logger";
import { sleep } from "@mishap/runtime/sleep";
import type { DesktopImage } from "@mishap/schemas/tasks/desktop-image";
import { NoRoom, type Provider, type RunningDesktop } from "./provider.ts";

export interface FleetEvents {
  /** A desktop became ready, or room was made for another. */
  onChange(): void;
  onStartFailed(error: unknown, image: DesktopImage, failuresInARow: number): void;
}

export interface SpareTargets {
  /** Desktops are started until this many are ready or on their way. */
  least: number;
  /** Ready ones beyond this many are destroyed. */
  most: number;
  /** For all replicas together. */
  limit: number;
}

export interface WantedImages {
  /** One for each request in line, in the order in which they are to be served. */
  waitedFor: DesktopImage[];
  /** Of all who have a place in line, though they may not be asking just now. */
  promised: DesktopImage[];
  /** Asked for a short while ago. */
  recent: DesktopImage[];
  /** Of the desktops that are started ahead of need. */
  ahead: DesktopImage;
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
  readonly #spares = new Map<RunningDesktop, DesktopImage>();
  readonly #starting: DesktopImage[] = [];
  readonly #failuresInARow = new Map<DesktopImage, number>();
  readonly #backoff = new Backoff({ firstMs: 500, longestMs: 5000 });
  #wanted: Pick<WantedImages, "waitedFor" | "promised"> = { waitedFor: [], promised: [] };
  #makingWay = 0;
  #size = 0;

  constructor(provider: Provider, logger: Logger, events: FleetEvents) {
    this.#provider = provider;
    this.#logger = logger;
    this.#events = events;
  }

  isFailing(image: DesktopImage): boolean {
    return this.#failuresInARow.has(image);
  }

  /** The oldest first. */
  get spares(): RunningDesktop[] {
    return [...this.#spares.keys()];
  }

  /** A ready desktop that nobody has used, which the caller must hand to `destroy`. */
  take(image: DesktopImage): RunningDesktop | undefined {
    const desktop = this.spares.find((spare) => this.#spares.get(spare) === image);
    if (desktop) this.#spares.delete(desktop);
    return desktop;
  }

  keepSpares({ least, most, limit }: SpareTargets, wanted: WantedImages): void {
    const { waitedFor, recent, ahead } = wanted;
    this.#wanted = wanted;
    // In a full cluster a pod just waits, and nothing tells us that these are in its way.
    for (const [spare, image] of this.#spares)
      if (image !== ahead && !recent.includes(image)) this.#discard(spare);
    const { likely = [], other = [] } = Object.groupBy(this.spares, (spare) =>
      this.#spares.get(spare) === ahead ? "likely" : "other",
    );
    for (const desktop of [...likely, ...other].slice(most)) this.#discard(desktop);

    const onTheirWay = [...this.#starting];
    for (const image of waitedFor) {
      if (onTheirWay.includes(image)) onTheirWay.splice(onTheirWay.indexOf(image), 1);
      else if (this.#size < this.#provider.cap) void this.#track(this.#start(limit, image));
      else this.#makeRoom();
    }
    // Spares of the other image count, or a job that uses both would replace them all at each turn.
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

  async #start(limit: number, image: DesktopImage): Promise<void> {
    const { signal } = this.#closing;
    this.#size++;
    this.#starting.push(image);
    try {
      this.#addSpare(await this.#provider.start(signal, limit, image), image);
      this.#failuresInARow.delete(image);
      this.#backoff.reset();
    } catch (err) {
      if (err instanceof NoRoom) {
        if (this.#wanted.waitedFor.includes(image)) this.#makeRoom();
      } else if (!signal.aborted) {
        this.#logger.error({ err }, "a desktop did not start");
        const failuresInARow = (this.#failuresInARow.get(image) ?? 0) + 1;
        this.#failuresInARow.set(image, failuresInARow);
        this.#events.onStartFailed(err, image, failuresInARow);
      }
      await sleep(this.isFailing(image) ? this.#backoff.nextMs() : pollMs, signal).catch(() => {});
      this.#size--;
    } finally {
      this.#starting.splice(this.#starting.indexOf(image), 1);
    }
  }

  /** A spare of one image must not keep out a desktop of another, for which somebody waits. */
  #makeRoom(): void {
    const { waitedFor, promised } = this.#wanted;
    const [idle] = this.#spares.entries().find(([, image]) => !promised.includes(image)) ?? [];
    if (!idle || this.#makingWay >= waitedFor.length) return;
    this.#spares.delete(idle);
    this.#makingWay++;
    void this.destroy(idle).then(() => this.#makingWay--);
  }

  #addSpare(desktop: RunningDesktop, image: DesktopImage): void {
    this.#spares.set(desktop, image);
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
