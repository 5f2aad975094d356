import { readdir, rename, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { lockFolder } from "@mishap/runtime/lock-folder";
import { removeSharedFolder } from "./shared-folder.ts";

const keptMs = 30 * 86_400_000;
const retiredSuffix = ".retired";

/** Never fails, since a cache may be read-only. */
export async function markImageUsed(imageFolder: string): Promise<void> {
  const now = new Date();
  await utimes(imageFolder, now, now).catch(() => {});
}

/** Removes the images from which no desktop has started for 30 days. Throws `FolderInUse` during a build. */
export async function pruneImages(imagesFolder: string): Promise<void> {
  const doomed: string[] = [];
  for (const name of await readdir(imagesFolder)) {
    const path = join(imagesFolder, name);
    const isUnused = /^[0-9a-f]{16}$/.test(name) && Date.now() - (await stat(path)).mtimeMs > keptMs;
    if (isUnused || name.endsWith(retiredSuffix)) doomed.push(path);
  }
  if (doomed.length === 0) return;

  await using _lock = await lockFolder(imagesFolder);
  for (const path of doomed) {
    // Under its own name, a half-removed image would pass for a whole one.
    const retired = path.endsWith(retiredSuffix) ? path : path + retiredSuffix;
    await rename(path, retired);
    await removeSharedFolder(retired);
  }
}
