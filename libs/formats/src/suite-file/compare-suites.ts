import { contentHash } from "@mishap/runtime/content-hash";
import { judgingDifferences } from "@mishap/schemas/jobs/judging";
import type { SavedCase, SuiteFile } from "@mishap/schemas/jobs/suite-file";
import type { Task } from "@mishap/schemas/tasks/task";
import { caseKey } from "./saved-cases.ts";
import { fileHashes, type Material, renameFiles } from "./suite-names.ts";

export interface SuiteComparison {
  /** For each of the job's cases that the file has too, the file's, under whatever id. */
  twins: Map<SavedCase, SavedCase>;
  onlyInFile: SavedCase[];
  /** In words: each setting and task that both have, and that differs. */
  clashes: string[];
}

/** By content: ids, notes and the names of files may differ where nothing else does. */
export function compareSuites(file: SuiteFile, job: SuiteFile): SuiteComparison {
  const [ofFile, ofJob] = [byContent(file), byContent(job)];
  const [fileKeys, jobKeys] = [ofFile.cases.map(caseKey), ofJob.cases.map(caseKey)];
  const positions = new Map(fileKeys.map((key, index) => [key, index]));
  const twins = new Map<SavedCase, SavedCase>();
  for (const [index, each] of job.cases.entries()) {
    const twin = file.cases[positions.get(jobKeys[index] ?? "") ?? -1];
    if (twin) twins.set(each, twin);
  }
  const matched = new Set(twins.values());
  return {
    twins,
    onlyInFile: file.cases.filter((each) => !matched.has(each)),
    clashes: [...settingClashes(file, job), ...taskClashes(ofFile.tasks, ofJob.tasks)],
  };
}

function byContent(suite: SuiteFile): Material {
  const hashes = fileHashes(suite);
  return renameFiles(suite, (name) => hashes.get(name) ?? name);
}

function settingClashes(file: SuiteFile, job: SuiteFile): string[] {
  const differences = file.judging && job.judging ? judgingDifferences(file.judging, job.judging) : [];
  const clashes = differences.map(
    ({ field, recorded, actual }) => `judging.${field} is ${recorded} in the file, and ${actual} in the job`,
  );
  if (file.maxSteps && job.maxSteps && file.maxSteps !== job.maxSteps)
    clashes.push(`maxSteps is ${file.maxSteps} in the file, and ${job.maxSteps} in the job`);
  return clashes;
}

function taskClashes(ofFile: Task[], ofJob: Task[]): string[] {
  const byId = new Map(ofJob.map((task) => [task.id, task]));
  return ofFile.flatMap((task) => {
    const other = byId.get(task.id);
    // The domain comes from a task's folder, so a job may know one that the file does not.
    const isSame =
      !other || contentHash(task) === contentHash({ ...other, domain: task.domain && other.domain });
    return isSame ? [] : `the task "${task.id}", or a file that it uploads, differs from the job's`;
  });
}
