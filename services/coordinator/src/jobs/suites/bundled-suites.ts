import { fileURLToPath } from "node:url";
import type { BlobStore } from "@mishap/blobs/blob-store";
import { readBytes } from "@mishap/formats/files/read-bytes";
import { readTasks } from "@mishap/formats/task-file/read-tasks";
import { taskUploads } from "@mishap/formats/task-file/task-uploads";
import { sha256 } from "@mishap/runtime/sha256";
import type { Suite } from "@mishap/schemas/tasks/suite";
import { Task } from "@mishap/schemas/tasks/task";

/** Folders of task files in `examples`. */
const names = ["everyday"];

interface Bundle {
  suites: Suite[];
  /** The path of each file that a task uploads, by its hash. */
  files: Map<string, string>;
}

let bundle: Promise<Bundle> | undefined;

/**
 * The suites that come with this release. They are read when first asked for and never stored, so an upgrade has
 * nothing to replace, and cannot overwrite a user's suite.
 */
export async function bundledSuites(): Promise<Suite[]> {
  return structuredClone((await loaded()).suites);
}

/** Stores a file of a bundled task. False if none has this hash. */
export async function storeBundledFile(blobs: BlobStore, hash: string): Promise<boolean> {
  const file = (await loaded()).files.get(hash);
  if (file) await blobs.put(await readBytes(file));
  return file !== undefined;
}

function loaded(): Promise<Bundle> {
  bundle ??= readBundle().catch((cause) => {
    bundle = undefined;
    // As a `BadFile`, it would be blamed on the request.
    throw new Error("The bundled suites cannot be read", { cause });
  });
  return bundle;
}

async function readBundle(): Promise<Bundle> {
  const { suites, files }: Bundle = { suites: [], files: new Map() };
  for (const name of names) {
    const written = await readTasks(
      fileURLToPath(new URL(`../../../../../examples/${name}`, import.meta.url)),
    );
    for (const { file, entry } of (await Promise.all(written.map((task) => taskUploads(task)))).flat()) {
      entry.blob = sha256(await readBytes(file));
      files.set(entry.blob, file);
    }
    suites.push({ name, tasks: written.map(({ task }) => Task.parse(task)), seeds: [], cases: [] });
  }
  return { suites, files };
}
