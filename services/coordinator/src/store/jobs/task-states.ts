import type { ImportedState } from "@mishap/schemas/jobs/job-input";
import type { JobTask, TaskState } from "@mishap/schemas/tasks/task-state";
import { noteBlobs, stateBlobs } from "../blobs/job-blobs.ts";
import { anyOf } from "../database/fragments.ts";
import { type Page, type PageRequest, slicePage } from "../database/page.ts";
import { upsert } from "../database/records.ts";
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
  const stateOf = new Map(states.map(({ task_id, record }) => [task_id, record]));
  return { items: tasks.map((task) => ({ task, state: stateOf.get(task.id) ?? null })), next };
}

export async function saveImportedState(db: Database, { taskId, state }: ImportedState): Promise<void> {
  await upsert(db, "imported_states", ["task_id"], { task_id: taskId, record: JSON.stringify(state) });
}

export function findImportedStates(db: Database, taskIds: readonly string[]): Promise<ImportedState[]> {
  return db
    .selectFrom("imported_states")
    .select(["task_id as taskId", "record as state"])
    .where("task_id", "=", anyOf(taskIds))
    .execute();
}
