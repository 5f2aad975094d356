import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { errorMessage } from "@mishap/runtime/error-message";
import { POLITE } from "@mishap/runtime/failures/backoff";
import { waitOut } from "@mishap/runtime/failures/wait-out";
import type { Logger } from "@mishap/runtime/logger";
import { Outage } from "@mishap/schemas/common/call-errors";

export interface EmbeddedNats {
  /** Holds the token. */
  url: string;
  /** Aborts, with the cause, if the server has ended and cannot be started again. */
  lost: AbortSignal;
  stop(): Promise<void>;
}

interface Server {
  port: number;
  /** Gives the signal or exit code that ended it. */
  ended: Promise<string>;
  stop(): void;
}

const STARTS = 5;

/** Keeps the `nats-server` on PATH running, on loopback, for no longer than this process lives. */
export async function startEmbeddedNats(
  folder: string,
  {
    port = -1,
    token = randomBytes(24).toString("hex"),
    logger,
  }: { port?: number; token?: string; logger?: Logger } = {},
): Promise<EmbeddedNats> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // In a file, because other users can read a command line.
  const config = join(folder, "nats.conf");
  await writeFile(config, `authorization { token: "${token}" }\n`, { mode: 0o600 });
  const stopping = new AbortController();
  const losing = new AbortController();
  let server = await startServer(config, folder, port);

  /** Clients reconnect by themselves, so the address must stay. */
  async function keepRunning(): Promise<void> {
    for (;;) {
      if (stopping.signal.aborted) server.stop();
      const ending = await server.ended;
      if (stopping.signal.aborted) return;
      logger?.warn({ ending }, "nats-server ended, and is started again");
      server = await waitOut(() => startServer(config, folder, server.port), {
        signal: stopping.signal,
        tries: STARTS,
        pace: POLITE,
        giveUp: (last) => new Error(`nats-server ended (${ending}). ${errorMessage(last)}`),
      });
    }
  }
  const kept = keepRunning().catch((error) => stopping.signal.aborted || losing.abort(error));

  return {
    url: `nats://${token}@127.0.0.1:${server.port}`,
    lost: losing.signal,
    async stop() {
      stopping.abort();
      server.stop();
      await kept;
    },
  };
}

function startServer(config: string, folder: string, port: number): Promise<Server> {
  const command = ["nats-server", "-c", config, "-a", "127.0.0.1", "-p", String(port), "-js", "-sd", folder];
  // Its own process group keeps Ctrl-C from reaching it before the services have stopped.
  const child = spawn("setpriv", ["--pdeathsig", "KILL", ...command], {
    stdio: ["ignore", "ignore", "pipe"],
    detached: true,
  });
  const ended = once(child, "close").then(([code, signal]) => signal ?? `exit code ${code}`);
  return new Promise((resolve, reject) => {
    let lastLine = "";
    createInterface({ input: child.stderr }).on("line", (line) => {
      lastLine = line;
      const listening = /Listening for client connections on \S+:(\d+)/.exec(line)?.[1];
      if (listening) resolve({ port: Number(listening), ended, stop: () => void child.kill() });
    });
    ended.then(() => reject(new Outage(`nats-server did not start: ${lastLine}`)), reject);
  });
}
