import { setupParameters } from "@mishap/schemas/tasks/setup-step";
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
