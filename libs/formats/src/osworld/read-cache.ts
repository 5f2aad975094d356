import { realpath } from "node:fs/promises";
import { basename, join, sep } from "node:path";
import type { ImportBundle } from "@mishap/schemas/jobs/import-bundle";
import type { Task } from "@mishap/schemas/tasks/task";
import { BadFile } from "../files/bad-file.ts";
import { listFolder } from "../files/list-folder.ts";
import { readBytes } from "../files/read-bytes.ts";
import type { ImportContext } from "../import/importer.ts";
import { orSkip } from "../import/importer.ts";
import { cachedFiles } from "./cached-files.ts";

/** A cache does not record addresses: the tasks give them. Its other files are results of old runs. */
export async function readCache(
  cache: string,
  tasks: Task[],
  context: ImportContext,
): Promise<ImportBundle["downloads"]> {
  const tasksById = Map.groupBy(tasks, ({ id }) => id);
  const blobs = new Map<string, string>();
  for (const folder of (await listFolder(cache)).folders) {
    for (const { url, name, overwritten } of tasksById.get(basename(folder))?.flatMap(cachedFiles) ?? []) {
      const path = join(folder, name);
      const real = await realpath(path).catch(() => undefined);
      if (!real || blobs.has(url)) continue;
      await orSkip(context.skip, path, async () => {
        if (overwritten) throw new BadFile(`${path}: scoring saves another file under this name too`);
        if (!real.startsWith(join(await realpath(cache), sep)))
          throw new BadFile(`${path}: lies outside the cache`);
        const bytes = await readBytes(path);
        if (bytes.length === 0) throw new BadFile(`${path}: is empty, as a download that failed leaves it`);
        blobs.set(url, await context.putBlob(bytes));
      });
    }
  }
  return [...blobs].map(([url, blob]) => ({ url, blob }));
}
