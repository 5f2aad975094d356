import { randomUUID } from "node:crypto";
import { AwakeTimer, awakeNow } from "@mishap/runtime/awake-clock";
import { errorMessage } from "@mishap/runtime/error-message";
import type { Logger } from "@mishap/runtime/logger";
import { sleep } from "@mishap/runtime/sleep";
import type { OutputOf } from "@mishap/schemas/subjects/contract";
import type { demand, prepareImage } from "@mishap/schemas/subjects/desktop-registry";
import type { Lease } from "@mishap/schemas/subjects/vm-pool";
import type { DesktopImage } from "@mishap/schemas/tasks/desktop-image";
import { type DesktopListing, isBuiltIn } from "@mishap/schemas/tasks/desktop-offer";
import { type DesktopKind, desktopKind } from "./desktop-kind.ts";
import { Fleet } from "./fleet.ts";
import { Forecast } from "./forecast.ts";
import type { Access, GuestProxy } from "./guest-proxy.ts";
import { LeaseEvidence } from "./lease-evidence.ts";
import { DesktopWithdrawn, type Provider, ProviderUnavailable, type RunningDesktop } from "./provider.ts";
import { spareTargets } from "./spare-targets.ts";
import {
  busy,
  holderKey,
  type LeaseAnswer,
  type LeaseRequest,
  type Waiter,
  WaitingLine,
} from "./waiting-line.ts";

export interface PoolSettings {
  replica: string;
  ttlMs: number;
  /** How long a spare desktop is kept after the last request or release. */
  idleMs: number;
}

export interface Tenancy {
  lease: Lease;
  request: LeaseRequest;
  kind: DesktopKind;
  desktop: RunningDesktop;
  access: Access;
  evidence: LeaseEvidence;
  expiry: AwakeTimer;
}

const startAttempts = 3;
/** How long a request waits before it is told `busy`. It is short where another replica may have a spare. */
const holdMs = { own: 5000, shared: 1000 };

/** Leases one provider's desktops, each to one holder and only once. */
export class Pool {
  readonly provider: Provider;
  readonly #proxy: GuestProxy;
  readonly #settings: PoolSettings;
  readonly #logger: Logger;
  readonly #fleet: Fleet;
  readonly #line: WaitingLine;
  readonly #forecast: Forecast;
  readonly #tenancies = new Map<string, Tenancy>();
  readonly #askedAt = new Map<DesktopKind, number>();
  #recentDemand: NodeJS.Timeout | undefined;
  /** The next request is likely to be like the last. */
  #lastKind: DesktopKind | undefined;
  #stopping = false;

  constructor(provider: Provider, proxy: GuestProxy, settings: PoolSettings, logger: Logger) {
    this.provider = provider;
    this.#proxy = proxy;
    this.#settings = settings;
    this.#logger = logger;
    this.#line = new WaitingLine(provider.shared ? holdMs.shared : holdMs.own);
    this.#forecast = new Forecast(settings.idleMs, { awaitsRequest: isBuiltIn(provider.offer) });
    this.#fleet = new Fleet(provider, logger, {
      onChange: () => this.#balance(),
      onStartFailed: (error, kind, failuresInARow) => {
        // While some desktops work, one that is broken is no reason to pause a job.
        const someWork = this.#tenancies.values().some((tenancy) => tenancy.kind === kind);
        if (!(error instanceof ProviderUnavailable) && (someWork || failuresInARow < startAttempts)) return;
        for (const waiter of this.#line.waiters.filter((each) => each.kind === kind))
          waiter.answer({ status: "unavailable", reason: errorMessage(error) });
      },
    });
  }

  /** Takes, for each running job, the count of its episodes that are waiting or under way. */
  expect(jobs: OutputOf<typeof demand>): void {
    this.#forecast.note(jobs);
    this.#balance();
  }

  list(): DesktopListing[] {
    const { provider } = this.provider.offer;
    return [
      ...this.#tenancies
        .values()
        .map(({ desktop, request }) => ({ id: desktop.id, state: "leased", jobId: request.jobId })),
      ...this.#fleet.spares.map(({ id }) => ({ id, state: "spare", jobId: null })),
    ].map((listing) => ({ ...listing, provider, expiresAt: null }));
  }

  async prepareImage(image: DesktopImage, build: boolean): Promise<OutputOf<typeof prepareImage>> {
    const { provider, images } = this.provider.offer;
    if (images?.every(({ name }) => name !== image))
      return { status: "unavailable", reason: `This vm-pool's ${provider} desktops have no ${image} image` };
    try {
      const progress = await this.provider.buildProgress?.(image, build);
      return progress ? { status: "unbuilt", progress } : { status: "ready" };
    } catch (error) {
      return { status: "unavailable", reason: errorMessage(error) };
    }
  }

  async lease(request: LeaseRequest): Promise<LeaseAnswer> {
    const { image = this.#smallestImage } = request;
    // A build takes minutes, in which other images can use the room.
    const prepared = await this.prepareImage(image, true);
    if (prepared.status === "unavailable") return prepared;
    if (this.#stopping || prepared.status === "unbuilt") return busy;
    const held = this.#tenancies.values().find((each) => holderKey(each.request) === holderKey(request));
    if (held && !held.access.used && !held.desktop.stopped.aborted) {
      // The earlier answer was lost.
      held.expiry.refresh();
      return { status: "granted", lease: held.lease };
    }
    if (held) void this.release(held.lease.id);
    const kind = desktopKind(image, isBuiltIn(this.provider.offer) && request.headless);
    const answer = this.#line.join(request, kind);
    if (this.provider.shared) this.#forecast.noteRequest(request.jobId);
    this.#lastKind = kind;
    this.#askedAt.set(kind, awakeNow());
    this.#noteDemand();
    this.#balance();
    return answer;
  }

  /** Finds a lease and gives it a full term again. */
  async renew(leaseId: string): Promise<Tenancy | undefined> {
    await this.#tenancies.get(leaseId)?.desktop.confirm?.();
    const tenancy = this.#tenancies.get(leaseId);
    tenancy?.expiry.refresh();
    return tenancy;
  }

  async release(leaseId: string): Promise<void> {
    const tenancy = this.#tenancies.get(leaseId);
    if (!tenancy) return;
    this.#tenancies.delete(leaseId);
    tenancy.expiry[Symbol.dispose]();
    tenancy.access.revoke();
    this.#noteDemand();
    await this.#fleet.destroy(tenancy.desktop);
  }

  /** Grants no more leases, and gives those in use this long to be released. */
  async stop(graceMs: number): Promise<void> {
    this.#stopping = true;
    this.#line.answerAll(busy);
    this.#balance();
    const deadline = Date.now() + graceMs;
    while (this.#tenancies.size > 0 && Date.now() < deadline) await sleep(50);
    await Promise.all([...this.#tenancies.keys()].map((id) => this.release(id)));
    await this.#fleet.close();
    clearTimeout(this.#recentDemand);
  }

  get #smallestImage(): DesktopImage {
    return this.provider.offer.images?.[0]?.name ?? "default";
  }

  #noteDemand(): void {
    clearTimeout(this.#recentDemand);
    this.#recentDemand = setTimeout(() => {
      this.#recentDemand = undefined;
      this.#balance();
    }, this.#settings.idleMs).unref();
  }

  #balance(): void {
    while (this.#grantNext());
    const promised = this.#line.kinds;
    const inDemand = this.#recentDemand !== undefined || this.#tenancies.size > 0;
    const whenIdle = desktopKind(this.#smallestImage, this.#lastKind?.headless);
    const ahead = ((inDemand || promised.length > 0) && this.#lastKind) || whenIdle;
    const targets = spareTargets({
      cap: this.provider.cap,
      shared: this.provider.shared,
      warm: this.provider.warm ?? 0,
      leased: this.#tenancies.size,
      waiting: this.#line.waiters.length,
      inDemand,
      failing: this.#fleet.isFailing(ahead),
      forecast: this.#forecast,
    });
    this.#fleet.keepSpares(this.#stopping ? { least: 0, most: 0, limit: 0 } : targets, {
      waitedFor: this.#inOrderOfService().map(({ kind }) => kind),
      promised,
      recent: [...this.#askedAt].flatMap(([kind, at]) =>
        awakeNow() - at < this.#settings.idleMs ? kind : [],
      ),
      ahead,
    });
  }

  #grantNext(): boolean {
    for (const waiter of this.#inOrderOfService()) {
      const desktop = this.#fleet.take(waiter.kind);
      if (!desktop) continue;
      waiter.answer({ status: "granted", lease: this.#grant(waiter, desktop) });
      return true;
    }
    return false;
  }

  /** The job with the fewest desktops goes first, so that a large job cannot starve a small one. */
  #inOrderOfService(): Waiter[] {
    const held = Map.groupBy(this.#tenancies.values(), ({ request }) => request.jobId);
    const share = ({ request }: Waiter): number => held.get(request.jobId)?.length ?? 0;
    return this.#line.waiters.sort((a, b) => share(a) - share(b));
  }

  #grant({ request, kind }: Waiter, desktop: RunningDesktop): Lease {
    const { replica, ttlMs } = this.#settings;
    const id = randomUUID();
    const access = this.#proxy.admit(desktop);
    const { url, token } = access;
    const { provider, network, images, apps: all } = this.provider.offer;
    const apps = images?.find(({ name }) => name === kind.image)?.apps ?? all;
    const lease = { ...desktop.facts, provider, network, apps, id, replica, url, token, ttlMs };
    const expiry = new AwakeTimer(ttlMs, () => {
      this.#logger.warn({ leaseId: id, ...request }, "lease expired");
      void this.release(id);
    });
    const evidence = new LeaseEvidence(desktop.observer);
    this.#tenancies.set(id, { lease, request, kind, desktop, access, evidence, expiry });
    desktop.stopped.addEventListener("abort", () => {
      if (!(desktop.stopped.reason instanceof DesktopWithdrawn)) return;
      this.#logger.warn({ err: desktop.stopped.reason, leaseId: id, ...request }, "lease withdrawn");
      void this.release(id);
    });
    desktop.assign?.(request.jobId);
    return lease;
  }
}
