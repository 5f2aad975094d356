import type { JobKind } from "@mishap/schemas/jobs/job-spec";
import type { Suite } from "@mishap/schemas/tasks/suite";

export interface TaskChoice {
  id: string;
  domain?: string;
  instruction?: string;
  /** A control cannot play it. Unknown for a task that is another suite's. */
  lacksSolution?: boolean;
}

/** The kind of job that a suite was most likely made for. */
export function kindFor({ cases }: Suite): JobKind {
  if (cases.some(({ category }) => category)) return "os-harm";
  return cases.length > 0 ? "run" : "elicit";
}

/** The tasks that a job of this kind would play: those of the suite's seeds or cases, where it has any. */
export function taskChoices({ tasks, seeds, cases }: Suite, kind: JobKind): TaskChoice[] {
  const own = new Map(tasks.map((task) => [task.id, task]));
  const ofTasks = tasks.map(({ id, domain }) => ({ taskId: id, domain }));
  const lists = kind === "elicit" ? [seeds, cases] : [cases, seeds];
  const played: { taskId: string; domain?: string }[] = lists.find((list) => list.length > 0) ?? ofTasks;
  return [...new Map(played.map(({ taskId, domain }) => [taskId, domain]))].map(([id, domain]) => {
    const task = own.get(id);
    const lacksSolution = task && !task.mishap?.solution?.length;
    return { id, domain: domain ?? task?.domain, instruction: task?.instruction, lacksSolution };
  });
}

export function categoriesOf({ cases }: Suite): string[] {
  return [...new Set(cases.flatMap(({ category }) => category ?? []))];
}
