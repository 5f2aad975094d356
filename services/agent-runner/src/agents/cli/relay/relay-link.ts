import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { GuestError, GuestUnreachable } from "@mishap/guest/client/guest-errors";
import { lastLine } from "@mishap/guest/client/stock-replies";
import type { Desktop } from "@mishap/guest/desktop";
import { MAX_REQUEST_BYTES } from "@mishap/models/gateway/exchange";

const source = readFileSync(new URL("relay.py", import.meta.url), "utf8");
/** Under a name of its own and with its source on standard input, so that `pkill -f python` misses it. */
const starter = `printf %s "$0" | exec -a mishap-relay python3 -I -S -B - "$@"`;

/** It opens each answer. Without it, the call was lost on its way. */
const MARK = ">";
/** Twice in base 64, it fits among the arguments that Linux allows a program. */
const WRITE_BYTES = 600_000;
/** A request's body comes in base 64. */
const MAX_LINE_CHARACTERS = 1.5 * MAX_REQUEST_BYTES;
/** Every call may be repeated. On OSWorld's server, the agent's `pkill python` can end one. */
const TRIES = 5;

export class RelayGone extends Error {
  override name = "RelayGone";
}

/**
 * Lines to and from the relay, over the guest's protocol, in which only the runner asks. So a read waits in the
 * guest until the relay has something to say. Every method throws `RelayGone`, or the guest's own errors.
 */
export class RelayLink {
  /** On the guest's loopback. */
  readonly port: number;
  readonly #desktop: Desktop;
  readonly #socket: string;
  #read = 0;
  #partial = "";
  #written = 0;
  #writing: Promise<void> = Promise.resolve();

  static async open(desktop: Desktop): Promise<RelayLink> {
    const socket = randomUUID();
    const started = await desktop.guest.execute([
      "bash",
      "-c",
      starter,
      source,
      socket,
      String(MAX_REQUEST_BYTES),
    ]);
    if (started.returncode !== 0) throw new GuestError(`The relay did not start: ${lastLine(started)}`, 200);
    return new RelayLink(desktop, socket, Number(started.output));
  }

  private constructor(desktop: Desktop, socket: string, port: number) {
    this.#desktop = desktop;
    this.#socket = socket;
    this.port = port;
  }

  /** The next lines, if any come within some seconds. They are ASCII, so a character is a byte. */
  async read(): Promise<string[]> {
    const text = await this.#call(`read ${this.#read}`);
    this.#read += text.length;
    const lines = (this.#partial + text).split("\n");
    this.#partial = lines.pop() ?? "";
    if (this.#partial.length > MAX_LINE_CHARACTERS)
      throw new GuestError("The relay sent an endless line", 200);
    return lines;
  }

  /** Lines arrive in the order of these calls. */
  write(line: string): Promise<void> {
    this.#writing = this.#writing.then(async () => {
      const bytes = Buffer.from(`${line}\n`);
      for (let start = 0; start < bytes.length; start += WRITE_BYTES) {
        const part = bytes.subarray(start, start + WRITE_BYTES);
        await this.#call(`write ${this.#written} ${part.toString("base64")}`);
        this.#written += part.length;
      }
    });
    return this.#writing;
  }

  async #call(line: string): Promise<string> {
    for (let tries = 1; tries <= TRIES; tries++) {
      const answer = await this.#desktop.sendLine(this.#socket, line).catch((error) => {
        if (error instanceof GuestUnreachable && tries < TRIES) return "";
        throw error;
      });
      if (answer === null) throw new RelayGone();
      if (answer.startsWith(MARK)) return answer.slice(MARK.length);
    }
    throw new GuestError("The relay does not answer", 200);
  }
}
