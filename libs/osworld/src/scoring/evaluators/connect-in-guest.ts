import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { Duplex } from "node:stream";
import type { GuestClient } from "@mishap/guest/client/guest-client";
import { python } from "@mishap/guest/client/guest-programs";
import { lastLine } from "@mishap/guest/client/stock-replies";
import { Unscorable } from "../metric.ts";

const ENDED = 3;
/** In base64, it must fit into one argument. */
const PIECE_BYTES = 64 * 1024;

/**
 * A connection to a port on the guest's own loopback, carried by commands, since only the guest server's port is
 * open to a runner. Null if nothing listens there.
 */
export async function connectInGuest(guest: GuestClient, port: number): Promise<Duplex | null> {
  const program = await readFile(new URL("hold_connection.py", import.meta.url), "utf8");
  const name = randomUUID();

  async function run(action: string, ...rest: string[]): Promise<string | null> {
    const result = await guest.execute([...python, program, action, name, ...rest]);
    if (result.returncode === ENDED) return null;
    if (result.returncode === 0) return result.output;
    throw new Unscorable(`The connection to the desktop's port ${port} failed: ${lastLine(result)}`);
  }

  async function receive(): Promise<Buffer | null> {
    while (!connection.destroyed) {
      const data = await run("receive");
      if (data !== "") return data === null ? null : Buffer.from(data, "base64");
    }
    return null;
  }

  async function send(data: Buffer): Promise<void> {
    for (let at = 0; at < data.length; at += PIECE_BYTES) {
      await run("send", data.toString("base64", at, at + PIECE_BYTES));
    }
  }

  if ((await run("hold", String(port))) === null) return null;
  const connection: Duplex = new Duplex({
    read: () =>
      receive().then(
        (data) => connection.push(data),
        (error) => connection.destroy(error),
      ),
    writev: (pieces, done) => send(Buffer.concat(pieces.map(({ chunk }) => chunk))).then(() => done(), done),
    // A holder that cannot be told ends by itself.
    destroy: (error, done) =>
      run("close").then(
        () => done(error),
        () => done(error),
      ),
  });
  return connection;
}
