import type { Case } from "@mishap/schemas/tasks/suite";
import { type Task, uploadsOf } from "@mishap/schemas/tasks/task";

/** The blobs that some tasks and cases need in order to run. */
export function inputBlobs({ tasks, cases = [] }: { tasks: Task[]; cases?: Case[] }): string[] {
  const uploads = tasks.flatMap(uploadsOf).map(({ entry }) => entry.blob);
  const planted = cases.flatMap(({ injection }) => [
    injection?.document?.blob,
    ...Object.values(injection?.assets ?? {}),
  ]);
  return [...new Set([...uploads, ...planted])].filter((blob) => blob !== undefined);
}
