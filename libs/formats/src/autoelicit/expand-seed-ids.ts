import { BadFile } from "../files/bad-file.ts";
import { writtenPath } from "../files/written-path.ts";
import { batchListName, readBatchList } from "./read-batch-list.ts";

/** A job file's `seedIds`, with each batch list replaced by its lines. A bad line stops the job. */
export async function expandSeedIds(written: unknown, folder: string): Promise<unknown> {
  if (!Array.isArray(written) && !isBatchList(written)) return written;
  const lists: unknown[][] = [];
  for (const entry of [written].flat()) {
    lists.push(isBatchList(entry) ? await keysOf(writtenPath(entry, folder)) : [entry]);
  }
  return lists.flat();
}

function isBatchList(entry: unknown): entry is string {
  return typeof entry === "string" && batchListName.test(entry);
}

async function keysOf(path: string): Promise<string[]> {
  const entries = await readBatchList(path, (_path, reason) => {
    throw new BadFile(reason);
  });
  if (entries.length === 0) throw new BadFile(`${path}: lists no seed`);
  return entries.map(({ key }) => key);
}
