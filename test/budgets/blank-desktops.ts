import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Bus } from "@mishap/bus/bus";
import { GuestProxy } from "@mishap/vm-pool/guest-proxy";
import { Pool } from "@mishap/vm-pool/pool";
import { Pools } from "@mishap/vm-pool/pools";
import { readSettings } from "@mishap/vm-pool/read-settings";
import { startVmPool } from "@mishap/vm-pool/service";
import sharp from "sharp";
import { testLogger } from "../support/test-logger.ts";

const screen = { width: 1280, height: 720 };
const replies: Record<string, string | Buffer> = {
  "/mishap": JSON.stringify({ routes: ["/mishap/python", "/mishap/settle", "/mishap/relay"] }),
  "/mishap/settle": "{}",
  "/screenshot": await sharp({ create: { ...screen, channels: 3, background: "grey" } })
    .png()
    .toBuffer(),
  "/execute": JSON.stringify({ output: "", error: "", returncode: 0 }),
};

export interface BlankDesktops extends AsyncDisposable {
  /** How many are in use now. */
  leased(): number;
  /** How many have been handed out in all. */
  used(): number;
}

/** The real vm-pool, with at most `cap` desktops on which nothing happens. */
export async function startBlankDesktops(bus: Bus, cap: number): Promise<BlankDesktops> {
  const guest = createServer(({ url = "" }, response) =>
    response.writeHead(url in replies ? 200 : 404).end(replies[url]),
  );
  await once(guest.listen(0, "127.0.0.1"), "listening");
  let used = 0;
  const observe = async () => ({ changes: [], gaps: [] });
  const start = async () => ({
    id: randomUUID(),
    facts: { password: "password", screen, system: "Ubuntu" },
    address: { host: "127.0.0.1", port: (guest.address() as AddressInfo).port },
    stopped: new AbortController().signal,
    deathNoticeMs: 0,
    observer: { source: "host", snapshot: observe, changes: observe },
    assign: () => used++,
    destroy: async () => {},
  });

  const [settings, replica] = [readSettings({}), randomUUID()];
  const offer = { provider: "sandbox", network: false, apps: null };
  const proxy = await GuestProxy.listen(settings.proxy);
  const provider = { offer, cap, shared: false, start, close: async () => {} };
  const pool = new Pool(provider, proxy, { ...settings.pool, replica }, testLogger);
  const service = startVmPool(bus, new Pools([pool], "sandbox", {}), replica, testLogger);
  return {
    leased: () => pool.list().filter(({ state }) => state === "leased").length,
    used: () => used,
    async [Symbol.asyncDispose]() {
      await service.stop();
      await proxy.close();
      guest.close().closeAllConnections();
    },
  };
}
