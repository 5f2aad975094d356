import { addAbortListener } from "node:events";
import { isIPv6 } from "node:net";
import type { Requests } from "@mishap/bus/requests";
import { GuestClient } from "@mishap/guest/client/guest-client";
import { SystemChanges } from "@mishap/guest/evidence/system-changes";
import { awakeTimeout } from "@mishap/runtime/awake-clock";
import type { Environment } from "@mishap/runtime/environment";
import type { Logger } from "@mishap/runtime/logger";
import { repeat } from "@mishap/runtime/repeat";
import { awaitGuest, builtInDesktop, builtInFacts, builtInOffer } from "../container/built-in-desktop.ts";
import type { DesktopKind } from "../desktop-kind.ts";
import { DesktopWithdrawn, NoRoom, type Provider, type RunningDesktop } from "../provider.ts";
import { LaunchedMachines } from "../vm/launched-machines.ts";
import { Places } from "../vm/places.ts";
import { watchAge } from "../vm/watch-age.ts";
import { LeakCheck } from "./leak-check.ts";
import { PodLauncher } from "./pod-launcher.ts";
import { whyNotStarting } from "./pod-status.ts";
import { podImage, readPodSettings } from "./read-pod-settings.ts";
import { ReaderLink } from "./reader-link.ts";
import { podDeathNoticeMs, watchPod } from "./watch-pod.ts";

const bootPollMs = 2000;

export function podLauncher(env: Environment): PodLauncher {
  return new PodLauncher(env, readPodSettings(env));
}

/** Desktops in pods of their own, each beside a container that reads its files. */
export function podProvider(env: Environment, requests: Requests, logger: Logger): Provider {
  const settings = readPodSettings(env);
  const launcher = new PodLauncher(env, settings);
  const { pods } = launcher;
  const machines = new LaunchedMachines(launcher, new Places(requests, "pod", logger), settings, logger);
  const leakCheck = new LeakCheck(logger);

  async function start(signal: AbortSignal, limit: number, kind: DesktopKind): Promise<RunningDesktop> {
    await using resources = new AsyncDisposableStack();
    const machine = await machines.acquire(signal, limit, kind);
    resources.defer(() => machine.destroy());
    const { id, address, withdrawn, shutdownAt, assign } = machine;
    const tokens = launcher.tokensOf(id);
    const host = isIPv6(address.host) ? `[${address.host}]` : address.host;
    const guestAddress = { url: `http://${host}:${address.port}`, token: tokens.desktop };

    const { reader, headless, networkLeaks } = await whileBooting(
      id,
      [signal, withdrawn],
      async (booting) => {
        const reader = resources.use(await ReaderLink.open(address.host, tokens.reader, booting));
        const { headless } = await awaitGuest(guestAddress, booting);
        const guest = new GuestClient(guestAddress, booting);
        return { reader, headless, networkLeaks: await leakCheck.leaks(guest, reader.ownHost, booting) };
      },
    );

    const stopping = new AbortController();
    resources.use(addAbortListener(withdrawn, () => stopping.abort(withdrawn.reason)));
    const age = resources.use(
      watchAge(shutdownAt, "MISHAP_POD_LIFETIME_MINUTES", (why) => stopping.abort(why)),
    );
    const watch = watchPod(() => pods.read(id), reader, stopping);
    resources.defer(() => stopping.abort(new Error("The desktop was destroyed")));
    const { apps, reference } = podImage(settings, kind.image);
    const owned = resources.move();
    return {
      id,
      facts: { ...builtInFacts(apps, headless), image: reference, networkLeaks },
      address,
      token: tokens.desktop,
      stopped: stopping.signal,
      deathNoticeMs: podDeathNoticeMs,
      stale: AbortSignal.any([age.stale, reader.lost, reader.desktopEnded]),
      observer: new SystemChanges(reader.files, new GuestClient(guestAddress, stopping.signal)),
      assign,
      confirm: async () => void (await Promise.all([machine.confirm(), watch.settled()])),
      destroy: () => owned.disposeAsync(),
    };
  }

  /** Gives up `work` as soon as the pod's status shows that it is in vain. */
  async function whileBooting<Result>(
    id: string,
    signals: AbortSignal[],
    work: (booting: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    using tooLate = awakeTimeout(builtInDesktop.bootLimitMs);
    const failing = new AbortController();
    const check = async (): Promise<void> => {
      const failure = whyNotStarting(await pods.read(id));
      if (failure) failing.abort(failure);
    };
    const checks = repeat(bootPollMs, check, () => {});
    const booting = AbortSignal.any([...signals, failing.signal, tooLate.signal]);
    try {
      return await work(booting);
    } catch (error) {
      const advice = "check that vm-pool can reach it, and that its node is not overloaded";
      if (tooLate.signal.aborted) throw new Error(`${id} did not become ready (${advice})`, { cause: error });
      throw booting.reason ?? error;
    } finally {
      void checks.stop();
    }
  }

  return {
    offer: builtInOffer(
      "pod",
      settings.images.map(({ name, apps }) => ({ name, apps })),
      "set desktops.appsImage.enabled in the chart, or MISHAP_POD_APPS_IMAGE",
    ),
    cap: settings.cap,
    warm: settings.warm,
    shared: true,
    start: (signal, limit, kind) =>
      start(signal, limit, kind).catch((error) => {
        // An outage that costs starting pods their claims does not show that desktops are broken.
        throw error instanceof DesktopWithdrawn ? new NoRoom(error.message) : error;
      }),
    close: () => machines.close(),
  };
}
