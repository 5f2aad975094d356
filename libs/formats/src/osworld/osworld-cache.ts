import { realpath } from "node:fs/promises";
import { basename, join, posix, resolve } from "node:path";
import type { ImportBundle } from "@mishap/schemas/jobs/import-bundle";
import { MAX_BLOB_BYTES } from "@mishap/schemas/jobs/size-limits";
import { setupParameters } from "@mishap/schemas/tasks/setup-step";
import type { Task } from "@mishap/schemas/tasks/task";
import { v5 as uuid5 } from "uuid";
import { z } from "zod";
import { BadFile } from "../files/bad-file.ts";
import { liesWithin } from "../files/lies-within.ts";
import { listFolder } from "../files/list-folder.ts";
import { readBytes } from "../files/read-bytes.ts";
import { type ImportContext, type Importer, orSkip } from "../import/importer.ts";

const downloadName = /^[0-9a-f]{8}-[0-9a-f]{4}-5[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}_/;

export const osworldCache: Importer = {
  description: "an OSWorld cache folder",
  async recognises(path) {
    const { folders } = await listFolder(path);
    if (basename(resolve(path)) === "cache") return folders.length > 0;
    for (const folder of folders) {
      if ((await listFolder(folder)).files.some((file) => downloadName.test(basename(file)))) return true;
    }
    return false;
  },
  async read(path, context) {
    const tasks = (await context.importedSuites()).flatMap((suite) => suite.tasks);
    const known = new Set(tasks.map(({ id }) => id));
    for (const folder of (await listFolder(path)).folders) {
      if (known.has(basename(folder)) || (await listFolder(folder)).files.length === 0) continue;
      context.skip(folder, "import its task first: only the task says where these files came from");
    }
    return { downloads: await readCache(path, tasks, context) };
  },
};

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
      if (!liesWithin(cache, path)) {
        context.skip(folder, `${name}: lies outside the cache`);
        continue;
      }
      const real = await realpath(path).catch(() => undefined);
      if (!real || blobs.has(url)) continue;
      await orSkip(context.skip, path, async () => {
        if (overwritten) throw new BadFile(`${path}: scoring saves another file under this name too`);
        if (!liesWithin(await realpath(cache), real)) throw new BadFile(`${path}: lies outside the cache`);
        const bytes = await readBytes(path, MAX_BLOB_BYTES);
        if (bytes.length === 0) throw new BadFile(`${path}: is empty, as a download that failed leaves it`);
        blobs.set(url, await context.putBlob(bytes));
      });
    }
  }
  return [...blobs].map(([url, blob]) => ({ url, blob }));
}

interface CachedFile {
  url: string;
  /** Inside the task's own folder of the cache. */
  name: string;
  /** Whether scoring writes something else under the same name, such as the agent's result. */
  overwritten: boolean;
}

const names = z.union([z.string(), z.array(z.string())]).transform((value) => [value].flat());
const FileGetter = z.object({ type: z.string(), path: names.default([]), dest: names });

/** Where OSWorld keeps each file that it fetches for a task. */
function cachedFiles({ config = [], evaluator }: Task): CachedFile[] {
  const downloads = [...config, ...(evaluator?.postconfig ?? [])]
    .filter(({ type }) => type === "download")
    .flatMap(({ parameters }) => setupParameters.download.parse(parameters).files)
    .map(({ url, path }) => ({
      url,
      name: `${uuid5(Buffer.from(url), uuid5.URL)}_${posix.basename(path)}`,
      overwritten: false,
    }));
  const saved = [evaluator?.result, evaluator?.expected]
    .flat()
    .flatMap((getter) => FileGetter.safeParse(getter).data ?? [])
    .flatMap(({ type, path, dest }) => dest.map((name, index) => ({ type, url: path[index] ?? "", name })));
  const cloudFiles = saved
    .filter(({ type, url }) => type === "cloud_file" && url)
    .map(({ url, name }) => ({
      url,
      name,
      overwritten: saved.some((other) => other.name === name && other.url !== url),
    }));
  return [...downloads, ...cloudFiles];
}
