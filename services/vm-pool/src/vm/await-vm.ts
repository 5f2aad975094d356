import type { GuestClient } from "@mishap/guest/client/guest-client";
import { sleep } from "@mishap/runtime/sleep";
import type { Lease } from "@mishap/schemas/subjects/vm-pool";

const pollMs = 1000;
const pngHeader = { width: 16, height: 20 };

/** Resolves to the size of the screen, once a command and a screenshot have succeeded. */
export async function awaitVm(guest: GuestClient, signal: AbortSignal): Promise<Lease["screen"]> {
  let lastFailure: unknown;
  while (!signal.aborted) {
    try {
      const { returncode } = await guest.execute(["true"]);
      if (returncode !== 0) throw new Error(`A command ended with code ${returncode}`);
      const png = await guest.screenshot();
      return { width: png.readUInt32BE(pngHeader.width), height: png.readUInt32BE(pngHeader.height) };
    } catch (error) {
      if (!signal.aborted) lastFailure = error;
      await sleep(pollMs, signal).catch(() => {});
    }
  }
  throw lastFailure ?? signal.reason;
}
