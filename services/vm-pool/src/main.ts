import { randomUUID } from "node:crypto";
import type { ServiceContext } from "@mishap/bus/bus";
import type { RunningService } from "@mishap/bus/service";
import { configuredProviders } from "./configured-providers.ts";
import { GuestProxy } from "./guest-proxy.ts";
import { openProvider } from "./open-provider.ts";
import { Pool } from "./pool.ts";
import { Pools } from "./pools.ts";
import { readSettings } from "./read-settings.ts";
import { startVmPool } from "./service.ts";

export async function main(context: ServiceContext): Promise<RunningService> {
  const { env, bus, logger } = context;
  const settings = readSettings(env);
  const { fallback, all } = configuredProviders(env);
  const replica = randomUUID();

  await using parts = new AsyncDisposableStack();
  const proxy = parts.adopt(await GuestProxy.listen(settings.proxy), (open) => open.close());
  const pools: Pool[] = [];
  for (const name of all) {
    const provider = parts.adopt(await openProvider(name, context), (open) => open.close());
    pools.push(new Pool(provider, proxy, { ...settings.pool, replica }, logger));
  }
  const service = startVmPool(bus, new Pools(pools, fallback, env), replica, logger);
  const running = parts.move();
  return {
    async stop(graceMs) {
      await service.stop(graceMs);
      await running.disposeAsync();
    },
  };
}
