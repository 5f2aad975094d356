import { existsSync, realpathSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { MAX_BLOB_BYTES } from "@mishap/schemas/jobs/size-limits";
import { type TaskUpload, uploadsOf } from "@mishap/schemas/tasks/task";
import { BadFile } from "../files/bad-file.ts";
import { liesWithin } from "../files/lies-within.ts";
import { readingsOfPath } from "../files/written-path.ts";
import type { LocalTask } from "./read-tasks.ts";

export interface Upload {
  file: string;
  /** The part of the task that is waiting for the file's `blob`. */
  entry: TaskUpload["entry"];
}

/**
 * The local files that a task needs: beside it, or else from `root`. None may lie outside `root`, because a
 * stranger's task must not be able to name a private file.
 */
export async function taskUploads({ task, folder }: LocalTask, root = folder): Promise<Upload[]> {
  const uploads: Upload[] = [];
  for (const { entry } of uploadsOf(task)) {
    const { blob, local_path: name } = entry;
    if (blob || name === undefined) continue;
    const refusal = (reason: string, remedy = ""): BadFile =>
      new BadFile(`task ${task.id}: local_path "${name}" ${reason} ${resolve(root)}${remedy}`);
    const realRoot = await realpath(root);
    const isInside = (path: string): boolean => liesWithin(root, path) || liesWithin(realRoot, path);
    // A path from outside counts only if a link leads it in, so no message tells whether such a file exists.
    const leadsIn = (path: string): boolean => isInside(path) || liesWithin(realRoot, realpathSync(path));
    const beside = readingsOfPath(name, folder);
    const found = [...beside, ...readingsOfPath(name, root)]
      .map((path) => resolve(path))
      .find((path) => existsSync(path) && leadsIn(path));
    if (!found && beside.every(isInside)) throw refusal("was not found in", "; add that file");
    const file = found && (await realpath(found));
    if (!file || !liesWithin(realRoot, file)) throw refusal("lies outside the task's folder,");
    const stats = await stat(file);
    if (!stats.isFile()) throw refusal("is not a regular file in");
    if (stats.size > MAX_BLOB_BYTES)
      throw refusal(`is larger than the limit of ${MAX_BLOB_BYTES / 2 ** 20} MiB, in`);
    uploads.push({ file, entry });
  }
  return uploads;
}
