import { realpath, stat } from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import type { SetupParameters } from "@mishap/schemas/tasks/setup-step";
import { BadFile } from "../files/bad-file.ts";
import { writtenPath } from "../files/written-path.ts";
import type { LocalTask } from "./read-tasks.ts";

type UploadEntry = SetupParameters<"upload_file">["files"][number];

export interface Upload {
  file: string;
  /** The part of the task that is waiting for the file's `blob`. */
  entry: UploadEntry;
}

/**
 * The local files that a task needs: beside it, or else from `root`. None may lie outside `root`, because a
 * stranger's task must not be able to name a private file.
 */
export async function taskUploads({ task, folder }: LocalTask, root = folder): Promise<Upload[]> {
  const entries = [...(task.config ?? []), ...(task.evaluator?.postconfig ?? [])]
    .filter((step) => step.type === "upload_file")
    .flatMap((step) => step.parameters?.files as UploadEntry[]);
  const uploads: Upload[] = [];
  for (const entry of entries) {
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
    if (!(await stat(file)).isFile()) throw refusal("is not a regular file in");
    uploads.push({ file, entry });
  }
  return uploads;
}
