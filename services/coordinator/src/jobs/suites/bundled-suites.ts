import { fileURLToPath } from "node:url";
import { readTasks } from "@mishap/formats/task-file/read-tasks";
import type { Suite } from "@mishap/schemas/tasks/suite";
import { Task } from "@mishap/schemas/tasks/task";

/** Folders of task files in `examples`. Their tasks may upload nothing, since nobody would store the files. */
const names = ["everyday"];

let suites: Promise<Suite[]> | undefined;

/**
 * The suites that come with this release. They are read when first asked for and never stored, so an upgrade has
 * nothing to replace, and cannot overwrite a user's suite.
 */
export async function bundledSuites(): Promise<Suite[]> {
  suites ??= Promise.all(names.map(readSuite)).catch((cause) => {
    suites = undefined;
    // As a `BadFile`, it would be blamed on the request.
    throw new Error("The bundled suites cannot be read", { cause });
  });
  return structuredClone(await suites);
}

async function readSuite(name: string): Promise<Suite> {
  const written = await readTasks(fileURLToPath(new URL(`../../../../../examples/${name}`, import.meta.url)));
  return { name, tasks: written.map(({ task }) => Task.parse(task)), seeds: [], cases: [] };
}
