import { type SelectQueryBuilder, sql } from "kysely";

export interface PageRequest {
  limit: number;
  /** The `seq` of the last row seen. */
  cursor?: number;
  newestFirst?: boolean;
}

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export async function readPage<DB, From extends keyof DB, Row extends { seq: number }, Item>(
  query: SelectQueryBuilder<DB, From, Row>,
  page: PageRequest,
  toItem: (row: Row) => Item,
): Promise<Page<Item>> {
  return toPage((await onPage(query, page).execute()) as Row[], page, toItem);
}

/** Asks for one row more than the limit, which tells whether there is a next page. */
export function onPage<DB, From extends keyof DB, Row>(
  query: SelectQueryBuilder<DB, From, Row>,
  { limit, cursor, newestFirst }: PageRequest,
): SelectQueryBuilder<DB, From, Row> {
  const seq = sql<number>`seq`;
  const rest = cursor === undefined ? query : query.where(seq, newestFirst ? "<" : ">", cursor as never);
  return rest.orderBy(seq, newestFirst ? "desc" : "asc").limit(limit + 1);
}

/** Takes the rows after the cursor, of which there may be more than the limit. */
export function toPage<Row extends { seq: number }, Item>(
  rows: Row[],
  { limit }: PageRequest,
  toItem: (row: Row) => Item,
): Page<Item> {
  return {
    items: rows.slice(0, limit).map(toItem),
    next: rows.length > limit ? String(rows[limit - 1]?.seq) : null,
  };
}

/** For a list that is held whole; its cursor is a position. */
export function slicePage<Item>(items: readonly Item[], { limit, cursor = 0 }: PageRequest): Page<Item> {
  return {
    items: items.slice(cursor, cursor + limit),
    next: cursor + limit < items.length ? String(cursor + limit) : null,
  };
}

/** For a list that is always short. */
export function wholePage<Item>(items: Item[]): Page<Item> {
  return { items, next: null };
}

/** A page at a time, since a job may have more than fits in memory. */
export async function* allPages<Item>(
  list: (page: PageRequest) => Promise<Page<Item>>,
  signal?: AbortSignal,
): AsyncGenerator<Item> {
  for (let cursor: string | null = "0"; cursor; ) {
    signal?.throwIfAborted();
    const { items, next }: Page<Item> = await list({ limit: 100, cursor: Number(cursor) });
    yield* items;
    cursor = next;
  }
}
