import { existsSync } from "node:fs";
import { isTaskPath } from "@mishap/formats/job-file/check-job";
import { readTasks } from "@mishap/formats/task-file/read-tasks";
import { taskUploads, type Upload } from "@mishap/formats/task-file/task-uploads";
import type { CheckRequest } from "@mishap/schemas/jobs/task-check";
import type { z } from "zod";
import { BadInput } from "../report-failure.ts";

export interface FoundTask {
  task: z.input<typeof CheckRequest>["task"];
  uploads: Upload[];
}

/** Reads the argument as an entry of a job's `tasks` is read: a path if there is one, or else an id. */
export async function findTasks(written: string, wanted: string[] | undefined): Promise<FoundTask[]> {
  if (!existsSync(written) && !isTaskPath(written)) {
    if (wanted)
      throw new BadInput(`--task-ids chooses among a file's tasks, and there is no file ${written}`);
    return [{ task: written, uploads: [] }];
  }
  const all = await readTasks(written);
  const ids = all.map(({ task }) => task.id);
  const twice = ids.find((id, index) => ids.indexOf(id) !== index);
  if (twice) throw new BadInput(`${written}: two tasks have the id "${twice}"`);
  const unknown = wanted?.filter((id) => !ids.includes(id)) ?? [];
  if (unknown.length > 0) throw new BadInput(`--task-ids: ${written} has no task "${unknown.join('", "')}"`);
  const chosen = all.filter(({ task }) => wanted?.includes(task.id) ?? true);
  return Promise.all(chosen.map(async (local) => ({ task: local.task, uploads: await taskUploads(local) })));
}
