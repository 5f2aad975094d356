import { awakeNow } from "@mishap/runtime/awake-clock";
import { sleep } from "@mishap/runtime/sleep";
import type { GuestClient } from "./guest-client.ts";
import type { GuestControls } from "./guest-controls.ts";
import { GuestError } from "./guest-errors.ts";
import { asArguments, python } from "./guest-programs.ts";
import { looksTheSame } from "./looks-the-same.ts";
import { lastLine } from "./stock-replies.ts";

/** Screenshots cannot tell a finished command from a silent one, so stillness has to last. */
const stillMs = 1500;
const pollMs = 250;
const settleLimitMs = 10_000;

const prelude = `import os, sys
# With -c, a file such as ~/random.py would shadow the standard library.
sys.path[:] = filter(None, sys.path)
# OSWorld's server waits for every program that inherits its pipes, and fails on output that is not UTF-8.
sys.stderr = open(os.dup(2), "w", encoding="utf-8", errors="backslashreplace")
os.register_at_fork(after_in_child=lambda: os.dup2(2, sys.stderr.fileno()))
for descriptor in 1, 2: os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)`;

const nobodyListens = 3;
const relay = `import base64, socket, sys
peer = socket.socket(socket.AF_UNIX)
if peer.connect_ex("\\0" + sys.argv[1]): sys.exit(${nobodyListens})
peer.sendall(base64.b64decode("".join(sys.argv[2:])) + b"\\n")
sys.stdout.buffer.write(peer.makefile("rb").read())`;

/** Drives a guest through OSWorld's own routes alone. */
export function stockControls(guest: GuestClient, signal: AbortSignal, headless = false): GuestControls {
  return {
    async run({ library, call }) {
      const source = `${prelude}\n${library}\n${call}`;
      try {
        const result = await guest.execute(["python", "-c", source]);
        return result.returncode === 0 ? null : lastLine(result);
      } catch (error) {
        // The guest's message quotes the whole program, and gives the reason only after that.
        if (error instanceof GuestError && error.status === 500) return "It ran too long, or could not start";
        throw error;
      }
    },
    async relay(socket, line) {
      const result = await guest.execute([...python, relay, socket, ...asArguments(Buffer.from(line))]);
      return result.returncode === nobodyListens ? null : result.output;
    },
    async settle() {
      // A command has ended by the time that it answers, so this only shows that the guest outlived it.
      if (headless) return void (await guest.probe(["true"]));
      const deadline = awakeNow() + settleLimitMs;
      let reference = await guest.screenshot();
      let stillSince = awakeNow();
      while (awakeNow() < deadline) {
        await sleep(pollMs, signal);
        const askedAt = awakeNow();
        const current = await guest.screenshot();
        if (!(await looksTheSame(reference, current))) {
          reference = current;
          stillSince = awakeNow();
        } else if (askedAt - stillSince >= stillMs) return;
      }
    },
  };
}
