import type { Environment } from "@mishap/runtime/environment";
import type { InputOf, OutputOf } from "@mishap/schemas/subjects/contract";
import type * as registry from "@mishap/schemas/subjects/desktop-registry";
import type { DesktopProvider } from "@mishap/schemas/tasks/desktop-offer";
import { whyNotConfigured } from "./configured-providers.ts";
import type { Pool, Tenancy } from "./pool.ts";
import { takeInventory } from "./take-inventory.ts";
import type { Inventory } from "./vm/launcher.ts";
import type { LeaseAnswer, LeaseRequest } from "./waiting-line.ts";

/** One pool for each configured provider. */
export class Pools {
  readonly #pools: Pool[];
  readonly #fallback: DesktopProvider | undefined;
  readonly #env: Environment;

  constructor(pools: Pool[], fallback: DesktopProvider | undefined, env: Environment) {
    this.#pools = pools;
    this.#fallback = fallback;
    this.#env = env;
  }

  get followsDemand(): boolean {
    return this.#pools.some(({ provider }) => provider.shared);
  }

  offer(name: DesktopProvider | undefined): OutputOf<typeof registry.offer> {
    const pool = this.#find(name);
    return pool ? { status: "available", offer: pool.provider.offer } : this.#refuse(name);
  }

  async prepareImage({
    provider,
    image,
    build,
  }: InputOf<typeof registry.prepareImage>): Promise<OutputOf<typeof registry.prepareImage>> {
    return this.#find(provider)?.prepareImage(image, build) ?? this.#refuse(provider);
  }

  async lease(request: LeaseRequest): Promise<LeaseAnswer> {
    return this.#find(request.provider)?.lease(request) ?? this.#refuse(request.provider);
  }

  /** Finds a lease and gives it a full term again. */
  async renew(leaseId: string): Promise<Tenancy | undefined> {
    return (await Promise.all(this.#pools.map((pool) => pool.renew(leaseId)))).find(Boolean);
  }

  async release(leaseId: string): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.release(leaseId)));
  }

  expect(demand: OutputOf<typeof registry.demand>): void {
    for (const pool of this.#pools) {
      const jobs = demand.filter(({ provider }) => this.#find(provider) === pool);
      if (pool.provider.shared) pool.expect(jobs);
    }
  }

  /** Pods, instances and containers of every replica, and this replica's other desktops. */
  async inventory(reap: boolean): Promise<Inventory> {
    const { desktops, reaped } = await takeInventory(this.#env, reap);
    const listed = new Map(desktops.map((desktop) => [desktop.id, desktop]));
    for (const own of this.#pools.flatMap((pool) => pool.list()))
      listed.set(own.id, { ...own, expiresAt: listed.get(own.id)?.expiresAt ?? null });
    return { desktops: [...listed.values()], reaped };
  }

  async stop(graceMs: number): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.stop(graceMs)));
  }

  #find(name: DesktopProvider | null | undefined): Pool | undefined {
    return this.#pools.find(({ provider }) => provider.offer.provider === (name ?? this.#fallback));
  }

  #refuse(name: DesktopProvider | undefined): { status: "unavailable"; reason: string } {
    const usable = this.#pools.map(({ provider }) => provider.offer.provider);
    const alternative = usable.length > 0 ? `; or set the job's desktop to ${usable.join(" or ")}` : "";
    return { status: "unavailable", reason: whyNotConfigured(name, this.#env) + alternative };
  }
}
