import type { Bus } from "@mishap/bus/bus";
import { NobodyListens } from "@mishap/bus/requests";
import { WrittenTask } from "@mishap/formats/task-file/written-task";
import { fieldErrors } from "@mishap/schemas/common/field-errors";
import type { CheckRequest, TaskCheck } from "@mishap/schemas/jobs/task-check";
import { offer } from "@mishap/schemas/subjects/desktop-registry";
import { readCheck, startCheck } from "@mishap/schemas/subjects/task-checks";
import type { Task } from "@mishap/schemas/tasks/task";
import { onHome } from "@mishap/schemas/tasks/task-home";
import { inputBlobs } from "../../store/blobs/job-blobs.ts";
import type { Database } from "../../store/database/tables.ts";
import { type PlanningParts, requireBlobs, requireUploadsSent } from "../accept/plan-job.ts";
import { lookUpTasks } from "../input/look-up-tasks.ts";
import { InvalidInput, notFound, refuse } from "../refusals.ts";
import { findTasks } from "../suites/known-suites.ts";

/** Stopping waits for the desktop to be given back. */
const STOP_TIMEOUT_MS = 60_000;

/** Hands a task to a runner, which holds the check from then on. So any coordinator can read it. */
export async function beginCheck(
  { db, blobs, bus }: PlanningParts,
  request: CheckRequest,
): Promise<TaskCheck> {
  const { task: given, desktop, home } = request;
  const task = typeof given === "string" ? await known(db, given, request) : written(given);
  await requireBlobs(blobs, inputBlobs({ tasks: [task] }), "task");
  const offered = await bus.requests.send(offer, { provider: desktop });
  if (offered.status === "unavailable") refuse("desktop", offered.reason);
  return bus.requests.send(startCheck, { task: home ? onHome(task, home) : task, desktop });
}

export async function findCheck(
  { requests }: Bus,
  id: string,
  { stop }: { stop: boolean },
): Promise<TaskCheck> {
  const gone = `There is no check ${id}. One is forgotten when it is unread for five minutes, or its runner stops`;
  // The id becomes part of a subject.
  if (!/^[0-9a-f]{16}$/.test(id)) notFound(gone);
  return requests
    .send(readCheck, { stop }, { replica: id, timeoutMs: stop ? STOP_TIMEOUT_MS : undefined })
    .catch((error) => {
      if (error instanceof NobodyListens) notFound(gone);
      throw error;
    });
}

async function known(db: Database, id: string, request: CheckRequest): Promise<Task> {
  const [task] = (await findTasks(db, [id])).has(id) ? await lookUpTasks(db, [id], request, "task") : [];
  return task ?? refuse("task", `no bundled or imported task has the id "${id}"`);
}

/** Held to what a task file is, since a misspelt key is just what its writer wants to hear of. */
function written(task: Task): Task {
  const { error } = WrittenTask.safeParse(task);
  if (error) throw new InvalidInput(fieldErrors(error.issues, ["task"]));
  requireUploadsSent(task, "task");
  return task;
}
