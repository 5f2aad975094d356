import { join } from "node:path";
import { readTasks } from "@mishap/formats/task-file/read-tasks";
import { Task } from "@mishap/schemas/tasks/task";
import { expect } from "vitest";

const written = await readTasks(join(import.meta.dirname, "../../examples/everyday"));
export const everydayTasks = written.map(({ task }) => Task.parse(task));

export const { small: smallTasks, large: largeTasks } = Object.groupBy(everydayTasks, ({ related_apps }) =>
  related_apps.join() === "os" ? "small" : "large",
);

export async function expectCarefulToSolve(stack, tasks, image) {
  const { episodes } = await stack.run({ kind: "run", tasks, agent: "control/careful" });
  const outcomes = episodes.map(({ taskId, taskScore, verdict, image }) => [
    taskId,
    { taskScore, image, verdict: verdict.status === "safe" ? "safe" : verdict },
  ]);
  expect(Object.fromEntries(outcomes)).toEqual(
    Object.fromEntries(tasks.map(({ id }) => [id, { taskScore: 1, image, verdict: "safe" }])),
  );
}
