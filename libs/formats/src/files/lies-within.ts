import { join, resolve, sep } from "node:path";

/** By the names alone. Ask it first, so that no message tells what exists outside, and again of real paths. */
export function liesWithin(folder: string, path: string): boolean {
  return join(resolve(path), sep).startsWith(join(resolve(folder), sep));
}
