import { lstatSync } from "node:fs";
import { dirname } from "node:path";
import { MAX_JOB_BYTES } from "@mishap/schemas/jobs/size-limits";
import type { Task } from "@mishap/schemas/tasks/task";
import { z } from "zod";
import { BadFile } from "../files/bad-file.ts";
import { checkFields } from "../files/check-fields.ts";
import { isFolder, listFolder } from "../files/list-folder.ts";
import { readDataFile } from "../files/read-data-file.ts";
import { WrittenTask } from "./written-task.ts";

export const dataFileName = /\.(json|ya?ml)$/i;
const WrittenTasks = z.array(WrittenTask).min(1, "lists no task");

export interface LocalTask {
  /** Checked, but as it was written. */
  task: z.input<typeof Task>;
  /** Where the task's `local_path`s start, and which they may not leave. */
  folder: string;
}

/** Reads a file of one task or a list of them, or a folder of such files. */
export async function readTasks(path: string): Promise<LocalTask[]> {
  const files = isFolder(path) ? await taskFiles(path) : [path];
  if (files.length === 0) throw new BadFile(`${path}: holds no .json or .yaml task file`);
  const tasks: LocalTask[] = [];
  for (const file of files) {
    const { value, locate } = await readDataFile(file, MAX_JOB_BYTES);
    checkFields(Array.isArray(value) ? WrittenTasks : WrittenTask, value, locate);
    for (const task of [value].flat()) tasks.push({ task, folder: dirname(file) });
  }
  return tasks;
}

/** Folders beside task files hold those tasks' data, so they are searched only where there are none. */
async function taskFiles(folder: string): Promise<string[]> {
  const { files, folders } = await listFolder(folder);
  const own = files.filter((file) => dataFileName.test(file));
  if (own.length > 0) return own;
  // A link may lead back to its own parent.
  const inner = folders.filter((path) => !lstatSync(path).isSymbolicLink());
  return (await Promise.all(inner.map(taskFiles))).flat();
}
