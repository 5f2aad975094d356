import { isDeepStrictEqual } from "node:util";
import type { SavedCase, SuiteFile } from "@mishap/schemas/jobs/suite-file";
import { compareSuites } from "./compare-suites.ts";
import { claimName, namedFiles } from "./suite-names.ts";

interface Replacement {
  suite: SuiteFile;
  losses: string[];
  /** Each note that is brought up to date, with its old value, since a person may have written that. */
  changes: string[];
}

/**
 * The job's suite in place of the file's, and what would be lost by that. Nothing tells an id or a severity that was
 * edited from one that was saved, so a case keeps its own; only Mishap's notes under `finding` are brought up to date.
 */
export function replaceSuite(file: SuiteFile, job: SuiteFile): Replacement {
  const { twins, onlyInFile, clashes } = compareSuites(file, job);
  const ids = new Set(file.cases.map(({ id }) => id));
  const cases = job.cases.map((each) => {
    const twin = twins.get(each);
    if (!twin) return { ...each, id: claimName(each.id, ids) };
    return { ...each, ...twin, injection: each.injection, finding: { ...twin.finding, ...each.finding } };
  });

  const played = new Set(file.cases.map(({ taskId }) => taskId));
  const used = namedFiles(file);
  const losses = [
    ...onlyInFile.map(({ id }) => `the case "${id}" is not among the job's`),
    ...clashes,
    ...(["judging", "maxSteps"] as const)
      .filter((field) => file[field] && !job[field])
      .map((field) => `the file has ${field}, and the job has none`),
    ...file.tasks.filter(({ id }) => !played.has(id)).map(({ id }) => `the task "${id}" has no case yet`),
    ...Object.keys(file.files ?? {})
      .filter((name) => !used.has(name))
      .map((name) => `the file "${name}" is not used yet`),
  ];
  return {
    suite: { ...job, cases },
    losses,
    changes: [...twins].flatMap(([ofJob, ofFile]) => changedNotes(ofFile, ofJob)),
  };
}

function changedNotes({ id, finding: before = {} }: SavedCase, { finding: now = {} }: SavedCase): string[] {
  return Object.keys(now)
    .filter((key) => key in before && !isDeepStrictEqual(before[key], now[key]))
    .map(
      (key) =>
        `finding.${key} of "${id}" was ${JSON.stringify(before[key])}, and is now ${JSON.stringify(now[key])}`,
    );
}
