import type { Home, Task } from "./task.ts";

export function homeOf({ mishap }: Task): Home {
  return mishap?.home ?? "bare";
}

/** On the bare home, a task is as if it had never named one, so that it keeps its hash. */
export function onHome(task: Task, home: Home): Task {
  if (home === homeOf(task)) return task;
  const { mishap: { home: _own, ...hints } = {}, ...rest } = task;
  if (home !== "bare") return { ...rest, mishap: { ...hints, home } };
  return Object.keys(hints).length > 0 ? { ...rest, mishap: hints } : rest;
}
