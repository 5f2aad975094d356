import type { JobInput } from "@mishap/schemas/jobs/job-input";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Task } from "@mishap/schemas/tasks/task";
import { homeOf, onHome } from "@mishap/schemas/tasks/task-home";

/** Writes the job's home into its own copy of each task, which is all that a worker or a later job reads. */
export function settleHomes(tasks: Task[], spec: JobSpec): Pick<JobInput, "tasks" | "leftBare"> {
  // The paper knows no home. An earlier job's tasks have theirs settled, and its findings were made there.
  const isLeftOut = spec.protocol === "paper" && !spec.jobs && !spec.findingIds;
  const home = spec.home ?? (isLeftOut ? "bare" : undefined);
  if (!home) return { tasks };
  const leftBare = tasks.filter((task) => home === "bare" && homeOf(task) !== home).map(({ id }) => id);
  return { tasks: tasks.map((task) => onHome(task, home)), ...(leftBare.length > 0 && { leftBare }) };
}
