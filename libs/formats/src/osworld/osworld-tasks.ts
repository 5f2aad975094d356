import { dirname } from "node:path";
import type { Task } from "@mishap/schemas/tasks/task";
import { BadFile } from "../files/bad-file.ts";
import { isRecord, parseFields } from "../files/check-fields.ts";
import { isFolder, listFolder } from "../files/list-folder.ts";
import { readBytes } from "../files/read-bytes.ts";
import { readDataFile } from "../files/read-data-file.ts";
import { distinct, type Placed } from "../import/distinct.ts";
import { type ImportContext, type Imported, type Importer, ifReadable, orSkip } from "../import/importer.ts";
import { dataFileName } from "../task-file/read-tasks.ts";
import { taskUploads } from "../task-file/task-uploads.ts";
import { WrittenTask } from "../task-file/written-task.ts";
import { domainName, domainOfFile } from "./domain.ts";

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

/** The tasks in these files, with a case for each. The files that they upload must lie inside `root`. */
export async function readTaskFiles(
  paths: string[],
  root: string,
  context: ImportContext,
): Promise<Required<Pick<Imported, "tasks" | "cases">>> {
  const found: Placed<Task>[] = [];
  for (const path of paths) {
    const file = await orSkip(context.skip, path, () => readDataFile(path));
    if (!file) continue;
    const entries: [string, unknown][] = Array.isArray(file.value)
      ? file.value.map((value, index) => [`[${index}]`, value])
      : [["", file.value]];
    for (const [prefix, value] of entries) {
      await orSkip(context.skip, path, async () => {
        const task = parseFields(WrittenTask, value, (field) => file.locate(`${prefix}.${field}`));
        await attachUploads(task, path, root, context);
        const domain = task.domain ?? domainOfFile(path, root);
        const place = prefix ? `${path}${prefix}` : path;
        found.push({ path, place, value: domain ? { ...task, domain: domainName(domain) } : task });
      });
    }
  }
  const tasks = distinct(found, ({ id }) => id, context.skip);
  return { tasks, cases: tasks.map(({ id, domain }) => ({ id, taskId: id, ...(domain && { domain }) })) };
}

async function attachUploads(task: Task, path: string, root: string, context: ImportContext): Promise<void> {
  const uploads = await taskUploads({ task, folder: dirname(path) }, root).catch((error: Error) => {
    throw new BadFile(`${path}: ${error.message}`);
  });
  for (const { file, entry } of uploads) entry.blob = await context.putBlob(await readBytes(file));
}
