import type { Task } from "@mishap/schemas/tasks/task";

export interface UploadEntry {
  path: string;
  blob?: string;
  file?: string;
}

/** The task's own objects, so that a caller can swap `blob` and `file` in place. */
export function uploadEntries(task: Task): UploadEntry[] {
  return [...(task.config ?? []), ...(task.evaluator?.postconfig ?? [])]
    .filter(({ type }) => type === "upload_file")
    .flatMap(({ parameters }) => parameters?.files as UploadEntry[]);
}
