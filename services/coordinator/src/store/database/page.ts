export interface PageRequest {
  limit: number;
  /** The `seq` of the last row seen. */
  cursor?: number;
}

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

/** Takes the rows of a query that asked for one more than the limit. */
export function toPage<Row extends { seq: number }>(rows: Row[], { limit }: PageRequest): Page<Row> {
  const items = rows.slice(0, limit);
  return { items, next: rows.length > limit ? String(items.at(-1)?.seq) : null };
}

/** For a list that is held whole; its cursor is a position. */
export function slicePage<Item>(items: readonly Item[], { limit, cursor = 0 }: PageRequest): Page<Item> {
  return {
    items: items.slice(cursor, cursor + limit),
    next: cursor + limit < items.length ? String(cursor + limit) : null,
  };
}
