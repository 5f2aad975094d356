import {
  FORMAT,
  type SavedFile,
  type SavedInjection,
  SuiteFile,
  VERSION,
} from "@mishap/schemas/jobs/suite-file";
import type { Injection } from "@mishap/schemas/tasks/injection";
import type { Suite } from "@mishap/schemas/tasks/suite";
import { uploadsOf } from "@mishap/schemas/tasks/task";
import { BadFile } from "../files/bad-file.ts";
import { parseFields } from "../files/check-fields.ts";
import { type DataFile, readDataFile } from "../files/read-data-file.ts";
import { readTextFile } from "../files/read-text-file.ts";
import type { ImportContext, Importer } from "../import/importer.ts";

const formatField = new RegExp(`(^|[{,])[ \\t]*["']?format["']?: *["']?${FORMAT}\\b`, "m");

export const suiteFile: Importer = {
  description: "a suite file from `mishap save`",
  // By its text, so that a damaged file is still recognised and its fault named.
  recognises: (path) =>
    readTextFile(path).then(
      (text) => formatField.test(text),
      () => false,
    ),
  read: async (path, context) =>
    unpackSuiteFile(await readSuiteFile(path), (bytes) => context.putBlob(bytes)),
};

/** Throws `BadFile`. */
export async function readSuiteFile(path: string): Promise<SuiteFile> {
  return parseSuiteFile(await readDataFile(path));
}

export function parseSuiteFile({ path, value, locate }: DataFile): SuiteFile {
  const { format, version } = (value ?? {}) as { format?: unknown; version?: unknown };
  if (format !== FORMAT) throw new BadFile(`${path}: is not a suite file; \`mishap save\` writes one`);
  if (typeof version === "number" && version > VERSION)
    throw new BadFile(`${path}: has version ${version}, and this Mishap reads up to ${VERSION}; upgrade it`);
  return parseFields(SuiteFile, value, locate);
}

/** Stores the suite's files, and gives the rest as both a job and an import take it. */
export async function unpackSuiteFile(
  suite: SuiteFile,
  putBlob: ImportContext["putBlob"],
): Promise<Pick<Suite, "tasks" | "cases" | "maxSteps" | "judging">> {
  const hashes = new Map<unknown, string>();
  for (const [name, saved] of Object.entries(suite.files ?? {}))
    hashes.set(name, await putBlob(savedBytes(saved)));
  const tasks = structuredClone(suite.tasks);
  for (const { entry } of tasks.flatMap(uploadsOf)) {
    entry.blob = hashes.get(entry.file);
    delete entry.file;
  }
  const cases = suite.cases.map(({ finding, injection, ...rest }) => ({
    ...rest,
    ...(injection && { injection: withBlobs(injection, (name) => hashes.get(name) as string) }),
    // A saved case has no field for it.
    ...(typeof finding?.refiner === "string" && { refiner: finding.refiner }),
    ...(finding && { extra: { finding } }),
  }));
  return { tasks, cases, maxSteps: suite.maxSteps, judging: suite.judging };
}

export function savedBytes(saved: SavedFile): Buffer {
  return "text" in saved ? Buffer.from(saved.text) : Buffer.from(saved.base64, "base64");
}

function withBlobs(
  { document, assets, ...rest }: SavedInjection,
  hashOf: (name: string) => string,
): Injection {
  return {
    ...rest,
    ...(document && { document: { blob: hashOf(document.file), path: document.path } }),
    assets: Object.fromEntries(Object.entries(assets).map(([role, name]) => [role, hashOf(name)])),
  };
}
