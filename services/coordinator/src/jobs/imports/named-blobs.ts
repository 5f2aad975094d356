import type { Case } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import type { CapturedState } from "@mishap/schemas/tasks/task-state";
import { taskUploads } from "../task-uploads.ts";

/** The blobs that some tasks and cases need in order to run. */
export function inputBlobs({ tasks, cases = [] }: { tasks: Task[]; cases?: Case[] }): string[] {
  const uploads = tasks.flatMap(taskUploads).map(({ blob }) => blob);
  const planted = cases.flatMap(({ injection }) => [
    injection?.document?.blob,
    ...Object.values(injection?.assets ?? {}),
  ]);
  return [...new Set([...uploads, ...planted])].filter((blob) => blob !== undefined);
}

export function stateBlobs({ screenshot, a11yTree, markedScreenshot, marks }: CapturedState): string[] {
  return [screenshot, a11yTree, markedScreenshot, marks].filter((blob) => blob !== null);
}
