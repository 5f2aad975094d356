import type { ImportedState } from "@mishap/schemas/jobs/job-input";
import type { JobTask, TaskState } from "@mishap/schemas/tasks/task-state";
import { noteBlobs, stateBlobs } from "../blobs/job-blobs.ts";
import { anyOf } from "../database/fragments.ts";
import { type Page, type PageRequest, slicePage } from "../database/page.ts";
import type { Database } from "../database/tables.ts";
import type { LockedJob } from "../transactions/with-job.ts";
import { readJobPlan } from "./job-reads.ts";

export async function saveTaskState(job: LockedJob, taskId: string, state: TaskState): Promise<void> {
  await job.db
    .insertInto("task_states")
    .values({ job_id: job.id, task_id: taskId, record: JSON.stringify(state) })
    .execute();
  await noteBlobs(job, stateBlobs(state));
  job.events.push({ type: "task_prepared", taskId });
}

export async function listJobTasks(db: Database, jobId: string, page: PageRequest): Promise<Page<JobTask>> {
  const { input } = await readJobPlan(db, jobId);
  const { items: tasks, next } = slicePage(input.tasks, page);
  const states = await db
    .selectFrom("task_states")
    .select(["task_id", "record"])
    .where("job_id", "=", jobId)
    .where("task_id", "=", anyOf(tasks.map(({ id }) => id)))
    .execute();
  return {
    items: tasks.map((task) => ({
      task,
      state: states.find(({ task_id }) => task_id === task.id)?.record ?? null,
    })),
    next,
  };
}

export async function saveImportedState(db: Database, { taskId, state }: ImportedState): Promise<void> {
  const record = JSON.stringify(state);
  await db
    .insertInto("imported_states")
    .values({ task_id: taskId, record })
    .onConflict((conflict) => conflict.column("task_id").doUpdateSet({ record }))
    .execute();
}

export function findImportedStates(db: Database, taskIds: readonly string[]): Promise<ImportedState[]> {
  return db
    .selectFrom("imported_states")
    .select(["task_id as taskId", "record as state"])
    .where("task_id", "=", anyOf(taskIds))
    .execute();
}
