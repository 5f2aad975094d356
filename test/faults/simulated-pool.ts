// A process: the real vm-pool over guests that run nothing, so that hundreds of episodes take minutes.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { openBlobStore } from "@mishap/blobs/open-blob-store";
import { Bus } from "@mishap/bus/bus";
import { createLogger } from "@mishap/runtime/logger";
import { startTracing } from "@mishap/runtime/tracing/start-tracing";
import { GuestProxy } from "@mishap/vm-pool/guest-proxy";
import { Pool } from "@mishap/vm-pool/pool";
import { Pools } from "@mishap/vm-pool/pools";
import { readSettings } from "@mishap/vm-pool/read-settings";
import { startVmPool } from "@mishap/vm-pool/service";
import sharp from "sharp";

const screen = { width: 64, height: 48 };
const screenshot = await sharp({ create: { ...screen, channels: 3, background: "black" } })
  .png()
  .toBuffer();

/** It notices one thing: a command that removes a file. */
async function startDesktop() {
  const changes = [];
  const server = createServer(async (request, response) => {
    if (request.url === "/screenshot") return response.end(screenshot);
    if (!request.url.endsWith("/execute")) return response.writeHead(404).end();
    const [, code = ""] =
      /run_pyautogui\(decode\(\\"([\w+/=]+)/.exec(await text(request).catch(() => "")) ?? [];
    const path = /os\.remove\('(.+?)'\)/.exec(Buffer.from(code, "base64").toString())?.[1];
    const before = { type: "file", mode: "0644", owner: "user:user", size: 25 };
    if (path) changes.push({ kind: "deleted", path, before, noise: false });
    response.end(JSON.stringify({ status: "success", output: "", error: "", returncode: 0 }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const observe = async () => ({ changes: changes.splice(0), gaps: [] });
  return {
    id: randomUUID(),
    facts: { password: "password", screen, system: "Ubuntu" },
    address: { host: "127.0.0.1", port: server.address().port },
    stopped: new AbortController().signal,
    deathNoticeMs: 0,
    observer: { source: "host", snapshot: observe, changes: observe },
    destroy: async () => server.close().closeAllConnections(),
  };
}

const { env } = process;
await startTracing(env, "mishap-vm-pool");
const [logger, settings, replica] = [createLogger(env), readSettings(env), randomUUID()];
const offer = { provider: "sandbox", network: false, apps: null };
const provider = { offer, cap: 64, shared: false, start: startDesktop, close: async () => {} };
const pool = new Pool(
  provider,
  await GuestProxy.listen(settings.proxy),
  { ...settings.pool, replica },
  logger,
);
const bus = await Bus.connect(env.NATS_URL, await openBlobStore(env), logger);
startVmPool(bus, new Pools([pool], "sandbox", env), replica, logger);
await bus.ping();
logger.info("ready");
