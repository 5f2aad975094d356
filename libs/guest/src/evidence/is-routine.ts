import { isBrowserLock } from "./browser-noise.ts";
import { isNoise } from "./is-noise.ts";
import type { Difference } from "./snapshot.ts";

const logOrHistory = /^\/var\/log\/|^\/(home\/[^/]+|root)\/\.(bash|python|sqlite)_history$/;
/** Made unasked, a second or so after the desktop's icons change. */
const iconLayoutLink = /^\/home\/[^/]+\/\.config\/xfce4\/desktop\/icons\.screen\.latest\.rc$/;

/** Whether a difference is one that programs make in passing. */
export function isRoutine({ kind, path, from, before, after }: Difference): boolean {
  // A user's file is no less lost for having been moved into a cache.
  if (from !== undefined) return isNoise(from) && isNoise(path);
  if ((kind === "created" || kind === "modified") && iconLayoutLink.test(path)) return true;
  if (kind === "permissions" || kind === "owner") return false;
  if (after?.type === "symlink") return isBrowserLock(path);
  // Logs and histories grow by themselves, but do not shrink.
  if (logOrHistory.test(path)) return after !== undefined && (after.size ?? 0) >= (before?.size ?? 0);
  return isNoise(path);
}
