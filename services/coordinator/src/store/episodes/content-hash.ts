import { sha256 } from "@mishap/runtime/sha256";
import type { Task } from "@mishap/schemas/tasks/task";

/** The same for equal values, whatever the order of their keys. */
export function contentHash(value: unknown): string {
  return sha256(JSON.stringify(value, sortKeys)).slice(0, 32);
}

/** The domain comes from a task's folder, so one task may be imported with it and without. */
export function taskHash(task: Task): string {
  return contentHash({ ...task, domain: undefined });
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
