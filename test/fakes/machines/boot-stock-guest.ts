import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { GuestClient } from "@mishap/guest/client/guest-client";
import { startStockGuest } from "../../support/stock-guest.ts";

// The sandbox has no systemd, so its `shutdown` only notes what it was asked.
const installShutdown = `printf '#!/bin/sh\\necho "$@" >/run/shutdown-asked\\n' >/usr/local/sbin/shutdown; chmod +x /usr/local/sbin/shutdown`;

/** Stands in for a VM: a new sandbox desktop that speaks only the stock protocol, at this loopback address. */
export async function bootStockGuest(desktops, host: string, port: number) {
  await using parts = new AsyncDisposableStack();
  const lease = parts.use(await desktops.lease());
  await new GuestClient(lease, AbortSignal.timeout(60_000)).execute([
    ...["sh", "-c", 'echo password | sudo -S -k sh -ec "$0"', installShutdown],
  ]);
  const target = new URL(parts.use(await startStockGuest(lease)).lease.url);
  const server = createServer((socket) =>
    pipeline(socket, connect(Number(target.port), target.hostname), socket, () => {}),
  );
  await once(server.listen(port, host), "listening");
  parts.defer(() => void server.close());
  return parts.move();
}
