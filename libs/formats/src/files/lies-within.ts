import { join, resolve, sep } from "node:path";

/** By the names alone. Ask it first, so that a path in a stranger's file is not even looked up, and again of real paths. */
export function liesWithin(folder: string, path: string): boolean {
  return join(resolve(path), sep).startsWith(join(resolve(folder), sep));
}
