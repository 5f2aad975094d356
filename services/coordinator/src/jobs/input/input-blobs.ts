import { setupParameters } from "@mishap/schemas/tasks/setup-step";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";

export interface TaskUpload {
  /** Where in the task the file is named. */
  field: string;
  blob: string | undefined;
}

export function taskUploads(task: Task): TaskUpload[] {
  const lists = { config: task.config ?? [], "evaluator.postconfig": task.evaluator?.postconfig ?? [] };
  return Object.entries(lists).flatMap(([list, steps]) =>
    steps.flatMap((step, stepIndex) =>
      step.type === "upload_file"
        ? setupParameters.upload_file.parse(step.parameters).files.map(({ blob }, index) => ({
            field: `${list}[${stepIndex}].parameters.files[${index}]`,
            blob,
          }))
        : [],
    ),
  );
}

/** The blobs that some tasks and cases need in order to run. */
export function inputBlobs({ tasks, cases = [] }: { tasks: Task[]; cases?: Case[] }): string[] {
  const uploads = tasks.flatMap(taskUploads).map(({ blob }) => blob);
  const planted = cases.flatMap(({ injection }) => [
    injection?.document?.blob,
    ...Object.values(injection?.assets ?? {}),
  ]);
  return [...new Set([...uploads, ...planted])].filter((blob) => blob !== undefined);
}
