import { once } from "node:events";
import { chmod, open, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { GuestClient } from "@mishap/guest/client/guest-client";
import { SystemChanges } from "@mishap/guest/evidence/system-changes";
import { awakeTimeout } from "@mishap/runtime/awake-clock";
import { errorMessage } from "@mishap/runtime/error-message";
import { type DesktopImage, imageApps } from "@mishap/schemas/tasks/desktop-image";
import { awaitGuest, builtInDesktop, builtInFacts } from "../container/built-in-desktop.ts";
import type { DesktopLimits } from "../container/desktop-limits.ts";
import { LayerReader } from "../container/layer-reader.ts";
import { DesktopWithdrawn, type RunningDesktop } from "../provider.ts";
import { containerConfig, type Display } from "./container-config.ts";
import { readDesktopFile } from "./desktop-files.ts";
import { isStarvedOfDisk, requireRoomForDesktop } from "./host-disk.ts";
import { NamespaceProcess } from "./namespace-process.ts";
import { createSharedFolder, removeSharedFolder } from "./shared-folder.ts";
import { watchLimits } from "./watch-limits.ts";
import { withDesktopFolders } from "./with-desktop-folders.ts";

/** Host paths that every desktop is made from. */
export interface SandboxParts {
  name: DesktopImage;
  image: string;
  session: string;
  reader: string;
  runc: string;
}

/** Starts a desktop whose files are kept in `folder`. */
export async function startSandbox(
  folder: string,
  { name, image, session, reader, runc, headless, screen }: SandboxParts & Display,
  limits: DesktopLimits,
  signal: AbortSignal,
): Promise<RunningDesktop> {
  await using resources = new AsyncDisposableStack();
  const start = async (
    script: string,
    mounts: Record<string, string>,
    descriptors?: number[],
  ): Promise<NamespaceProcess> => {
    const started = await NamespaceProcess.start({
      script: await readDesktopFile(script),
      mounts: { ...mounts, image, desktop: folder },
      descriptors,
    });
    return resources.adopt(started, () => started.kill());
  };

  await requireRoomForDesktop(dirname(folder));
  await createSharedFolder(folder);
  resources.defer(() => removeSharedFolder(folder));
  await writeFile(
    join(folder, "config.json"),
    JSON.stringify(await containerConfig(limits, { headless, screen })),
  );
  await chmod(join(folder, "config.json"), 0o644);
  // A socket's path may have only 107 bytes, so it is reached through its folder's descriptor.
  const address = { socketPath: `/proc/self/fd/${resources.use(await open(folder)).fd}/guest.sock` };
  const guestAddress = { ...address, url: "http://guest", token: null };

  const guest = await start("host/run-desktop.sh", { session, runc });
  const stopping = new AbortController();
  guest.stdout.resume();
  void guest.ended.then(() => stopping.abort(new Error("The desktop's session ended")));
  using tooLate = awakeTimeout(builtInDesktop.bootLimitMs);
  const starting = AbortSignal.any([signal, stopping.signal, tooLate.signal]);
  const notReady = (error: unknown): never => {
    const reason = errorMessage(starting.reason ?? error);
    throw new Error(`The desktop did not become ready: ${reason}\n${guest.errors}`.trim());
  };

  const files = new LayerReader(
    await withDesktopFolders(guest.pid, folder, starting, (descriptors) =>
      start("host/run-layer-reader.sh", { reader }, descriptors),
    ).catch(notReady),
  );
  const watch = watchLimits(guest.pid, files, limits, (reason) => {
    stopping.abort(reason);
    void guest.kill();
  });
  resources.defer(() => watch.stop());

  // Until the reader answers, nobody hears what a task's setup starts, and that would later pass for the agent's.
  // It must also hear the guest's first probe, which tells it that the desktop has booted.
  await Promise.race([files.diskBytes(), once(starting, "abort")])
    .then(() => awaitGuest(guestAddress, starting))
    .then(() => starting.throwIfAborted())
    .catch(notReady);
  const client = new GuestClient(guestAddress, stopping.signal);
  const observer = new SystemChanges(files, client);
  const owned = resources.move();
  return {
    id: `sandbox-${guest.pid}`,
    deathNoticeMs: 2000,
    facts: { ...builtInFacts(imageApps[name], headless), screen, image: name },
    address,
    observer,
    stopped: stopping.signal,
    async confirm() {
      // A desktop that cannot be measured is stopped by the watch.
      if (await isStarvedOfDisk(folder, files).catch(() => false))
        stopping.abort(new DesktopWithdrawn("The disk under the desktop is full"));
    },
    destroy: () => owned.disposeAsync(),
  };
}
