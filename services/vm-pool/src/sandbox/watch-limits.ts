import { type Repetition, repeat } from "@mishap/runtime/repeat";
import type { LayerReader } from "./layer-reader.ts";
import { memoryUse } from "./memory-use.ts";
import { mebibyte, type SandboxLimits } from "./sandbox-limits.ts";

const pauseMs = 1000;

/**
 * Measures a desktop from outside, since an ordinary user may have neither a cgroup nor a disk quota.
 * `stop` is also called if it can no longer be measured.
 */
export function watchLimits(
  pid: number,
  reader: LayerReader,
  limits: SandboxLimits,
  stop: (reason: unknown) => void,
): Repetition {
  const enforce = (resource: string, bytes: number, limit: number): void => {
    if (bytes > limit)
      throw new Error(`The desktop was stopped for using over ${limit / mebibyte} MB of ${resource}`);
  };
  return repeat(
    pauseMs,
    async () => {
      enforce("memory", memoryUse(pid), limits.memoryBytes);
      enforce("disk", await reader.diskBytes(), limits.diskBytes);
    },
    stop,
  );
}
