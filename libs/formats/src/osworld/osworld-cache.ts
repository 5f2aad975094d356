import { basename, resolve } from "node:path";
import { listFolder } from "../files/list-folder.ts";
import type { Importer } from "../import/importer.ts";
import { readCache } from "./read-cache.ts";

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
