import { readFile } from "node:fs/promises";
import { sep } from "node:path";
import { sha256 } from "@mishap/runtime/sha256";
import { uploadsOf } from "@mishap/schemas/tasks/task";
import { autoElicitDataset, tableFiles } from "./autoelicit/autoelicit-dataset.ts";
import { BadFile } from "./files/bad-file.ts";
import { listFolder } from "./files/list-folder.ts";
import { defaultSuiteName } from "./import/default-suite-name.ts";
import type { ImportContext, Importer } from "./import/importer.ts";
import { type Reading, readSource } from "./import/read-source.ts";
import { osworldTasks, taskFiles } from "./osworld/osworld-tasks.ts";
import { recognise } from "./recognise.ts";

export interface UploadReading extends Reading {
  /** For the suite, if the user gave none. */
  name: string;
}

/** The importers that pick their files out of any folder. The others know a layout, and what does not belong to it. */
const pickers = new Map<Importer, (folder: string) => Promise<string[]>>([
  [osworldTasks, taskFiles],
  [autoElicitDataset, tableFiles],
]);

/**
 * Reads what a person chose, which `folder` holds: one file or folder as `mishap import` would, and several as the
 * folder that they came from. No message names `folder`. Throws `BadFile`.
 */
export async function readUpload(
  folder: string,
  context: Omit<ImportContext, "skip">,
): Promise<UploadReading> {
  const asWritten = (text: string): string =>
    text.replaceAll(folder + sep, "").replaceAll(folder, "the upload");
  const { files, folders } = await listFolder(folder);
  const [first = folder, second] = [...files, ...folders];
  const path = second ? folder : first;
  const importer = await recognise(path, context.encoding).catch((error: unknown) => {
    throw error instanceof BadFile ? new BadFile(asWritten(error.message)) : error;
  });
  const reading = await readSource(importer, { path, asWritten }, context);
  const named = (source: string): UploadReading => ({
    ...reading,
    name: defaultSuiteName(source === folder ? "/uploaded" : source.slice(folder.length), reading.imported),
  });
  const picked = second && (await pickers.get(importer)?.(folder));
  if (!picked) return named(path);

  // Each of these files was chosen, so none is passed over in silence. One that a task uploads is not a faulty task.
  const attached = new Set(reading.imported.tasks?.flatMap(uploadsOf).map(({ entry }) => entry.blob));
  const sources = new Set(picked);
  for (const file of files) {
    const name = asWritten(file);
    if (attached.has(sha256(await readFile(file)))) {
      sources.delete(file);
      reading.skipped = reading.skipped.filter((each) => each.path !== name);
    } else if (!sources.has(file)) {
      reading.skipped.push({ path: name, reason: `is no part of ${reading.kind}; upload it by itself` });
    }
  }
  const [only = folder, another] = sources;
  return named(another ? folder : only);
}
