import { randomUUID } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Environment } from "@mishap/runtime/environment";
import { cacheFolder } from "@mishap/runtime/environment";
import { FolderInUse, lockFolder, waitForLock } from "@mishap/runtime/lock-folder";
import type { Logger } from "@mishap/runtime/logger";
import { removeSharedFolder } from "./shared-folder.ts";

export const desktopPrefix = "desktop-";

/** Makes this replica's folder, locked for as long as it lives, and removes those of dead replicas. */
export async function claimReplicaFolder(
  parent: string,
  logger: Logger,
): Promise<{ path: string } & AsyncDisposable> {
  // Without this, a replica's new folder could be swept before it is locked.
  await using _lock = await waitForLock(parent);
  for (const entry of await readdir(parent, { withFileTypes: true })) {
    if (!entry.isDirectory() || !entry.name.startsWith("replica-")) continue;
    const folder = join(parent, entry.name);
    await lockFolder(folder)
      .then((lock) => removeLocked(folder, lock))
      .catch((err) => {
        if (!(err instanceof FolderInUse)) logger.warn({ err, folder }, "old desktops were not removed");
      });
  }
  const path = join(parent, `replica-${randomUUID()}`);
  const lock = await lockFolder(path);
  return { path, [Symbol.asyncDispose]: () => removeLocked(path, lock) };
}

async function removeLocked(folder: string, lock: AsyncDisposable): Promise<void> {
  await using _lock = lock;
  for (const name of await readdir(folder))
    if (name.startsWith(desktopPrefix)) await removeSharedFolder(join(folder, name));
  await rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Holds the files of running desktops, in a folder for each replica. */
export function desktopsFolder(env: Environment): string {
  return resolve(env.MISHAP_DATA_DIR || cacheFolder(env), "desktops");
}
