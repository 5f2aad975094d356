/** Keeps a statement under PostgreSQL's limit on parameters, and skips one with no rows. */
export async function inBatches<Row>(
  rows: readonly Row[],
  use: (batch: Row[]) => Promise<unknown>,
  size = 500,
): Promise<void> {
  for (let start = 0; start < rows.length; start += size) await use(rows.slice(start, start + size));
}
