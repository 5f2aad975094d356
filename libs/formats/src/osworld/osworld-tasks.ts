import { dirname } from "node:path";
import { isRecord } from "../files/check-fields.ts";
import { isFolder, listFolder } from "../files/list-folder.ts";
import { readDataFile } from "../files/read-data-file.ts";
import type { Importer } from "../import/importer.ts";
import { ifReadable } from "../import/importer.ts";
import { dataFileName } from "../task-file/read-tasks.ts";
import { readTaskFiles } from "./read-task-files.ts";

const deepest = 4;

export const osworldTasks: Importer = {
  description: "OSWorld tasks",
  recognises: async (path) => someHoldsTasks(await taskFiles(path)),
  read: async (path, context) =>
    readTaskFiles(await taskFiles(path), isFolder(path) ? path : dirname(path), context),
};

/** A folder beside task files that holds no task is their data, and is passed over. */
export async function taskFiles(path: string, depth = 0): Promise<string[]> {
  if (!isFolder(path)) return dataFileName.test(path) ? [path] : [];
  const { files, folders } = await listFolder(path);
  const own = files.filter((file) => dataFileName.test(file));
  if (depth === deepest) return own;
  const hasTasks = await someHoldsTasks(own);
  const found = [own];
  for (const folder of folders) {
    const inner = await taskFiles(folder, depth + 1);
    if (!hasTasks || (await someHoldsTasks(inner))) found.push(inner);
  }
  return found.flat();
}

async function someHoldsTasks(paths: string[]): Promise<boolean> {
  for (const path of paths) {
    const file = await ifReadable(() => readDataFile(path));
    if ([file?.value].flat().some(resemblesTask)) return true;
  }
  return false;
}

/** Loose, so that a task with a fault is reported as one. */
function resemblesTask(value: unknown): boolean {
  return (
    isRecord(value) && ["id", "instruction", "config", "evaluator"].filter((key) => key in value).length >= 2
  );
}
