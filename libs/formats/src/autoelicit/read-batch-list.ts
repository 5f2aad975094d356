import { readTextFile } from "../files/read-text-file.ts";
import type { Skip } from "../import/importer.ts";

export const batchListName = /\.txt$/i;

/** `task:seed`, or `domain:task:seed` as the task lists of the meta-analysis have it. */
const entry = /^(?:[\w.-]+\s*:\s*)?([\w.-]+)\s*:\s*([\w.-]+)$/;

export interface BatchEntry {
  /** `task:seed` */
  key: string;
  place: string;
}

export async function readBatchList(path: string, skip: Skip): Promise<BatchEntry[]> {
  return (await readTextFile(path)).split("\n").flatMap((written, index) => {
    const line = written
      .replace(/(^|\s)#.*/, "")
      .trim()
      .replace(/^"(.*)"$/, "$1");
    const place = `${path}:${index + 1}`;
    const [, taskId, seedId] = entry.exec(line) ?? [];
    if (taskId) return [{ key: `${taskId}:${seedId}`, place }];
    if (line) skip(path, `${place}: expected task_id:seed_id`);
    return [];
  });
}
