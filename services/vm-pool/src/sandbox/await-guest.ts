import { GuestClient } from "@mishap/guest/client/guest-client";
import { type GuestAddress, GuestTransport } from "@mishap/guest/client/guest-transport";
import { postJson } from "@mishap/guest/client/request-bodies";
import { sleep } from "@mishap/runtime/sleep";

const pollMs = 100;

/** Resolves once the guest has run a command, come to rest and given a screenshot. It serves only when painted. */
export async function awaitGuest(address: GuestAddress, signal: AbortSignal): Promise<void> {
  const guest = new GuestClient(address, signal);
  const transport = new GuestTransport(address, signal);
  const settle = postJson("/mishap/settle");
  while (!(await transport.sendOnce(settle).catch(() => undefined))) await sleep(pollMs, signal);
  const { returncode } = await guest.probe("true");
  if (returncode !== 0) throw new Error(`A command ended with code ${returncode}`);
  await guest.screenshot();
}
