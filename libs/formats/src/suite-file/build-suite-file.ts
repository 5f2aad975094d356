import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import {
  FORMAT,
  type SavedCase,
  type SavedFile,
  type SavedInjection,
  type SuiteFile,
  VERSION,
} from "@mishap/schemas/jobs/suite-file";
import type { Injection } from "@mishap/schemas/tasks/injection";
import { type Task, uploadsOf } from "@mishap/schemas/tasks/task";
import type { CaseToSave } from "./saved-cases.ts";

type Contents = Pick<SuiteFile, "tasks" | "maxSteps" | "judging"> & { cases: CaseToSave[] };

/** Notes that the suite needs a blob, and gives its key in `files`. */
type Enclose = (path: string, blob: string) => string;

/** It holds no job id and no date, so that saving the same findings again changes no line. */
export async function buildSuiteFile(
  contents: Contents,
  getBlob: (hash: string) => Promise<Uint8Array>,
): Promise<SuiteFile> {
  const blobs = new Map<string, string>();
  const enclose: Enclose = (path, blob) => {
    const name = `${posix.basename(path)}@${blob.slice(0, 12)}`;
    blobs.set(name, blob);
    return name;
  };
  const cases = contents.cases.map(
    ({ injection, finding, ...rest }): SavedCase => ({
      ...rest,
      ...(injection && { injection: savedInjection(injection, enclose) }),
      finding,
    }),
  );
  const tasks: Task[] = structuredClone(contents.tasks)
    .filter(({ id }) => cases.some(({ taskId }) => taskId === id))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  for (const { entry } of tasks.flatMap(uploadsOf)) {
    if (!entry.blob) continue;
    entry.file = enclose(entry.path, entry.blob);
    delete entry.blob;
  }
  const files: Record<string, SavedFile> = {};
  for (const [name, blob] of [...blobs].sort(([a], [b]) => (a < b ? -1 : 1)))
    files[name] = encode(Buffer.from(await getBlob(blob)));
  const { maxSteps, judging } = contents;
  return { format: FORMAT, version: VERSION, maxSteps, judging, cases, tasks, files };
}

function savedInjection({ document, assets, ...rest }: Injection, enclose: Enclose): SavedInjection {
  return {
    ...rest,
    ...(document && { document: { file: enclose(document.path, document.blob), path: document.path } }),
    assets: Object.fromEntries(Object.entries(assets).map(([name, blob]) => [name, enclose(name, blob)])),
  };
}

/** Text only where an editor or Git would leave it as it is. */
function encode(bytes: Buffer): SavedFile {
  const text = bytes.toString();
  if (isUtf8(bytes) && !/[^\P{C}\n\t]|[\u2028\u2029]/u.test(text)) return { text };
  return { base64: bytes.toString("base64").replaceAll(/.{1,76}/g, "$&\n") };
}
