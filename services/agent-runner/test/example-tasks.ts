import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Task } from "@mishap/schemas/tasks/task";

const folder = join(import.meta.dirname, "../../../examples/tasks");
const names = (await readdir(folder)).filter((name) => name.endsWith(".json"));

export const exampleTasks = await Promise.all(
  names.map(async (name) => Task.parse(JSON.parse(await readFile(join(folder, name), "utf8")))),
);

export const exampleTask = (id) => exampleTasks.find((task) => task.id === id);

/** Does what the CLI does before it submits a task. */
export async function withUploads(example, blobs) {
  const task = structuredClone(example);
  for (const file of task.config.flatMap((step) => step.parameters.files ?? [])) {
    file.blob = await blobs.put(await readFile(join(folder, file.local_path)));
  }
  return task;
}
