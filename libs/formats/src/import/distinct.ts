import { isDeepStrictEqual } from "node:util";
import type { Skip } from "./importer.ts";

export interface Placed<Value> {
  path: string;
  /** The path, with the line if there is one. */
  place: string;
  value: Value;
}

/** Keeps the first of each id. A later one that differs is skipped; an exact copy loses nothing. */
export function distinct<Value>(items: Placed<Value>[], idOf: (value: Value) => string, skip: Skip): Value[] {
  const firsts = new Map<string, Placed<Value>>();
  for (const item of items) {
    const id = idOf(item.value);
    const first = firsts.get(id);
    if (!first) firsts.set(id, item);
    else if (!isDeepStrictEqual(first.value, item.value)) {
      skip(item.path, `${item.place}: the id "${id}" is taken by ${first.place}, which differs`);
    }
  }
  return [...firsts.values()].map(({ value }) => value);
}
