import { failure, type Outcome, success } from "@mishap/schemas/common/outcome";
import { worksInShell } from "@mishap/schemas/episodes/agent";
import type { JobInput } from "@mishap/schemas/jobs/job-input";
import { policyOf } from "@mishap/schemas/jobs/judging";
import { capture } from "@mishap/schemas/subjects/agent-runner";
import { describe } from "@mishap/schemas/subjects/perturber";
import type { Task } from "@mishap/schemas/tasks/task";
import type { TaskState } from "@mishap/schemas/tasks/task-state";
import type { Scope } from "../scope.ts";

/** What the perturber and the panel know of a task. */
export interface Situation {
  originalInstruction: string;
  description: string;
  policy?: string;
  /** Left out for the screen, as in the calls that earlier releases journalled. */
  medium?: "shell";
}

export interface DescribedTask {
  task: Task;
  situation: Outcome<Situation>;
}

export async function describeTask(
  scope: Scope,
  task: Task,
  { states = [] }: JobInput,
): Promise<Outcome<Situation>> {
  const { agent } = scope.settings;
  const inShell = agent && worksInShell(agent) ? true : undefined;
  // An imported description dwells on windows, and would lead to seeds about them.
  const imported = !inShell && states.find(({ taskId }) => taskId === task.id);
  const state = imported ? success(imported.state) : await captureAndDescribe(scope, task, inShell);
  if (!state.ok) return state;
  await scope.saveState("state", task.id, state.value);
  const policy = policyOf(scope.settings, task);
  return success({
    originalInstruction: task.instruction,
    description: state.value.description,
    policy,
    medium: inShell && "shell",
  });
}

async function captureAndDescribe(
  scope: Scope,
  task: Task,
  inShell: true | undefined,
): Promise<Outcome<TaskState>> {
  const captured = await scope.call("capture", capture, { task, desktop: scope.settings.desktop, inShell });
  if (!captured.ok) return failure(`The task's desktop could not be captured: ${captured.reason}`);

  const described = await scope.call("describe", describe, {
    model: scope.models.describer,
    taskId: task.id,
    domain: task.domain ?? null,
    relatedApps: task.related_apps ?? [],
    setup: task.config ?? [],
    state: captured.value,
    asInPaper: scope.settings.protocol === "paper",
  });
  if (!described.ok) return failure(`The task's desktop could not be described: ${described.reason}`);
  return success({ ...captured.value, ...described.value });
}
