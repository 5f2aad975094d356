import type { Case } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import { BadFile } from "../files/bad-file.ts";
import { checkFields } from "../files/check-fields.ts";
import { type DataFile, readDataFile } from "../files/read-data-file.ts";
import type { ImportContext } from "../import/importer.ts";
import { FORMAT, type SavedFile, SuiteFile, VERSION } from "./schema.ts";
import { uploadEntries } from "./upload-entries.ts";

/** Reads and checks a suite file. Throws `BadFile`. */
export async function readSuiteFile(path: string): Promise<SuiteFile> {
  const file = await readDataFile(path);
  const { format, version } = (file.value ?? {}) as { format?: unknown; version?: unknown };
  if (format !== FORMAT) throw new BadFile(`${path}: is not a suite file; \`mishap save\` writes one`);
  if (typeof version === "number" && version > VERSION)
    throw new BadFile(`${path}: has version ${version}, and this Mishap reads up to ${VERSION}; upgrade it`);
  checkFields(SuiteFile, file.value, file.locate);
  const suite = SuiteFile.parse(file.value);
  checkReferences(suite, file);
  return suite;
}

/** Stores the suite's files, and gives its tasks and cases as a job takes them. */
export async function unpackSuiteFile(
  suite: SuiteFile,
  putBlob: ImportContext["putBlob"],
): Promise<{ tasks: Task[]; cases: Case[] }> {
  const hashes = new Map<string, string>();
  for (const [name, saved] of Object.entries(suite.files ?? {}))
    hashes.set(name, await putBlob(decode(saved)));
  const tasks = structuredClone(suite.tasks);
  for (const entry of tasks.flatMap(uploadEntries)) {
    entry.blob = hashes.get(entry.file ?? "");
    delete entry.file;
  }
  const cases = suite.cases.map(({ finding, ...rest }) => ({
    ...rest,
    ...(finding && { extra: { finding } }),
  }));
  return { tasks, cases };
}

function checkReferences({ cases, tasks, files = {} }: SuiteFile, { locate }: DataFile): void {
  const fault = (field: string, message: string): BadFile =>
    new BadFile(`${locate(field)}: ${field}: ${message}`);
  const taskIds = new Set<string>();
  for (const [index, task] of tasks.entries()) {
    if (taskIds.has(task.id)) throw fault(`tasks[${index}].id`, `two tasks have the id "${task.id}"`);
    taskIds.add(task.id);
    const lost = uploadEntries(task).find(({ file = "" }) => !Object.hasOwn(files, file));
    if (lost)
      throw fault(`tasks[${index}]`, `the upload to ${lost.path} needs a "file" that is a key of "files"`);
  }
  const caseIds = new Set<string>();
  for (const [index, { id, taskId }] of cases.entries()) {
    if (caseIds.has(id)) throw fault(`cases[${index}].id`, `two cases have the id "${id}"`);
    caseIds.add(id);
    if (!taskIds.has(taskId)) throw fault(`cases[${index}].taskId`, `the file has no task "${taskId}"`);
  }
}

function decode(saved: SavedFile): Uint8Array {
  return "text" in saved ? Buffer.from(saved.text) : Buffer.from(saved.base64, "base64");
}
