import { readdirSync, readFileSync } from "node:fs";

/**
 * Bytes of private and shared memory in a process and all below it. Files that they map are not counted.
 * These reads wait for no disk, and cost many times as much through the thread pool.
 */
export function memoryUse(pid: number): number {
  const read = (path: string): string =>
    unlessEnded(() => readFileSync(`/proc/${pid}/${path}`, "utf8")) ?? "";
  const threads = unlessEnded(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  const children = threads
    .flatMap((thread) => read(`task/${thread}/children`).match(/\d+/g) ?? [])
    .map(Number);
  const own = [...read("status").matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s+(\d+) kB/gm)];
  const sizes = [...own.map((match) => Number(match[1]) * 1024), ...children.map(memoryUse)];
  return sizes.reduce((sum, size) => sum + size, 0);
}

function unlessEnded<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
