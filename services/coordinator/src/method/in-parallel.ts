import pLimit from "p-limit";

/** Bounds a job's memory. How much really runs at once is up to the workers. */
const MOST_AT_ONCE = 2000;

/** Results keep the order of the items, whatever order they finish in. */
export function inParallel<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  return pLimit(MOST_AT_ONCE).map(items, work);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}
