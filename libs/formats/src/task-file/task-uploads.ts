import { realpath, stat } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import { MAX_BLOB_BYTES } from "@mishap/schemas/jobs/size-limits";
import { type TaskUpload, uploadsOf } from "@mishap/schemas/tasks/task";
import { BadFile } from "../files/bad-file.ts";
import { writtenPath } from "../files/written-path.ts";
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
    const refusal = (reason: string): BadFile =>
      new BadFile(`task ${task.id}: local_path "${name}" ${reason} ${resolve(root)}`);
    const file = await realpath(writtenPath(name, folder))
      .catch(() => realpath(writtenPath(name, root)))
      .catch(() => {
        throw refusal("was not found in");
      });
    if (!file.startsWith(join(await realpath(root), sep))) throw refusal("lies outside the task's folder,");
    const stats = await stat(file);
    if (!stats.isFile()) throw refusal("is not a regular file in");
    if (stats.size > MAX_BLOB_BYTES)
      throw refusal(`is larger than the limit of ${MAX_BLOB_BYTES / 2 ** 20} MiB, in`);
    uploads.push({ file, entry });
  }
  return uploads;
}
