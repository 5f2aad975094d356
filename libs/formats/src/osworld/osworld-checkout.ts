import { existsSync } from "node:fs";
import { join } from "node:path";
import { isFolder } from "../files/list-folder.ts";
import type { Importer } from "../import/importer.ts";
import { readCache } from "./osworld-cache.ts";
import { readTaskFiles, taskFiles } from "./osworld-tasks.ts";

/** The repository, or its `evaluation_examples` folder. */
export const osworldCheckout: Importer = {
  description: "an OSWorld checkout",
  recognises: async (path) => examplesOf(path) !== undefined,
  async read(path, context) {
    const { tasks, cases } = await readTaskFiles(await taskFiles(examplesOf(path) ?? path), path, context);
    return { tasks, cases, downloads: await readCache(join(path, "cache"), tasks, context) };
  },
};

function examplesOf(path: string): string | undefined {
  const nested = join(path, "evaluation_examples", "examples");
  if (isFolder(nested)) return nested;
  const examples = join(path, "examples");
  return isFolder(examples) && existsSync(join(path, "test_all.json")) ? examples : undefined;
}
