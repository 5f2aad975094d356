import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, open } from "node:fs/promises";
import { join } from "node:path";
import { sleep } from "./sleep.ts";

export class FolderInUse extends Error {
  override name = "FolderInUse";
}

/** Takes a kernel lock, which ends with this process however it dies. Throws `FolderInUse`. */
export async function lockFolder(folder: string): Promise<AsyncDisposable> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const file = await open(join(folder, "lock"), "a");
  try {
    // Node has no flock call. The lock belongs to the open file, so it outlives the child that takes it.
    const child = spawn("flock", ["--nonblock", "3"], { stdio: ["ignore", "ignore", "ignore", file.fd] });
    const [code] = await once(child, "exit");
    if (code !== 0) throw new FolderInUse(`Another Mishap process is using ${folder}`);
  } catch (error) {
    await file.close();
    throw error;
  }
  return file;
}

/** `onWait` is called once, if another process holds the lock. */
export async function waitForLock(
  folder: string,
  onWait?: () => void,
  signal?: AbortSignal,
): Promise<AsyncDisposable> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await lockFolder(folder);
    } catch (error) {
      if (!(error instanceof FolderInUse)) throw error;
      if (attempt === 0) onWait?.();
      await sleep(250, signal);
    }
  }
}
