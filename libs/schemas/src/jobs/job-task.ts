import { z } from "zod";
import { Provenance } from "../common/model.ts";
import { Task } from "../tasks/task.ts";
import { CapturedState } from "../tasks/task-state.ts";

export const TaskState = CapturedState.extend({ description: z.string(), provenance: Provenance });
export type TaskState = z.infer<typeof TaskState>;

/** A job's own copy of a task. Only jobs that perturb it capture its state. */
export const JobTask = z.object({ task: Task, state: TaskState.nullable() });
export type JobTask = z.infer<typeof JobTask>;
