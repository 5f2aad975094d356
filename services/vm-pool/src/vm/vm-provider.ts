import { isIPv6 } from "node:net";
import { GuestClient } from "@mishap/guest/client/guest-client";
import { GuestEvidence } from "@mishap/guest/evidence/guest-evidence";
import { SystemChanges } from "@mishap/guest/evidence/system-changes";
import { awakeTimeout } from "@mishap/runtime/awake-clock";
import { sleep } from "@mishap/runtime/sleep";
import type { Lease } from "@mishap/schemas/subjects/vm-pool";
import type { Provider, RunningDesktop } from "../provider.ts";
import { armShutdown } from "./arm-shutdown.ts";
import type { MachineSource } from "./machine.ts";
import type { VmSettings } from "./read-vm-settings.ts";
import { watchAge } from "./watch-age.ts";
import { vmDeathNoticeMs, watchVm } from "./watch-vm.ts";

const pollMs = 1000;
const pngHeader = { width: 16, height: 20 };

/** Desktops on virtual machines that run OSWorld's server, wherever the machines come from. */
export function vmProvider(machines: MachineSource, settings: VmSettings): Provider {
  const start: Provider["start"] = (signal, limit) => startVm(machines, settings, signal, limit);
  return {
    offer: settings.offer,
    cap: machines.cap,
    shared: true,
    start,
    close: async () => machines.close?.(),
  };
}

async function startVm(
  machines: MachineSource,
  { password, system, readyMs }: VmSettings,
  signal: AbortSignal,
  limit: number,
): Promise<RunningDesktop> {
  using timeout = awakeTimeout(readyMs);
  const tooLate = timeout.signal;
  await using resources = new AsyncDisposableStack();
  const machine = await machines.acquire(AbortSignal.any([signal, tooLate]), limit);
  resources.defer(() => machine.destroy());

  const { id, address, withdrawn, shutdownAt, assign, confirm } = machine;
  const url = `http://${isIPv6(address.host) ? `[${address.host}]` : address.host}:${address.port}`;
  const starting = AbortSignal.any([signal, tooLate, withdrawn]);
  const guest = new GuestClient({ url, token: null }, starting);
  const screen = await awaitVm(guest, starting).catch((cause) => {
    if (!tooLate.aborted) throw starting.reason;
    const advice = `check that it runs OSWorld's server and that vm-pool can reach ${url}`;
    throw new Error(`${id} was not ready after ${readyMs / 1000} s (${advice})`, { cause });
  });
  if (shutdownAt) await armShutdown(guest, password, shutdownAt);

  const stopping = new AbortController();
  withdrawn.throwIfAborted();
  const withdraw = (): void => stopping.abort(withdrawn.reason);
  withdrawn.addEventListener("abort", withdraw);
  resources.defer(() => withdrawn.removeEventListener("abort", withdraw));
  const watch = watchVm(url, (reason) => stopping.abort(reason));
  resources.defer(() => watch.stop());
  const { stale } = resources.use(watchAge(shutdownAt, "DEFAULT_TTL_MINUTES", (why) => stopping.abort(why)));
  resources.defer(() => stopping.abort(new Error("The desktop was destroyed")));

  const observed = new GuestClient({ url, token: null }, stopping.signal);
  const owned = resources.move();
  return {
    id,
    facts: { password, system, screen, image: machine.image },
    address,
    stopped: stopping.signal,
    deathNoticeMs: vmDeathNoticeMs,
    stale,
    observer: new SystemChanges(new GuestEvidence(observed, password), observed),
    assign,
    confirm,
    destroy: () => owned.disposeAsync(),
  };
}

/** Resolves to the size of the screen, once a command and a screenshot have succeeded. */
async function awaitVm(guest: GuestClient, signal: AbortSignal): Promise<Lease["screen"]> {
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
