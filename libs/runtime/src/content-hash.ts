import { sha256 } from "./sha256.ts";

/** The same for equal values, whatever the order of their keys. */
export function contentHash(value: unknown): string {
  return sha256(JSON.stringify(value, sortKeys)).slice(0, 32);
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
