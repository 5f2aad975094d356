import { JobSettings } from "@mishap/schemas/jobs/job";
import { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { judgingDifferences, judgingOf } from "@mishap/schemas/jobs/judging";
import { type SuiteFile, VERSION } from "@mishap/schemas/jobs/suite-file";
import { compareSuites } from "./compare-suites.ts";
import type { Addition } from "./edit-suite-text.ts";
import { claimName, fileHashes, namedFiles, renameFiles } from "./suite-names.ts";

/** What a gate goes by where a file says nothing. */
const defaults = JobSettings.parse(JobSpec.parse({ kind: "run", suite: "any", agent: "control/careful" }));
const unrecorded = { maxSteps: defaults.maxSteps, judging: judgingOf(defaults) };

/** What a file lacks of a job's suite. Nothing that it has is changed, so in each clash the file's side would hold. */
export function suiteAdditions(
  file: SuiteFile,
  job: SuiteFile,
): { additions: Addition[]; clashes: string[] } {
  const { twins, clashes } = compareSuites({ ...unrecorded, ...file }, job);
  if (!file.judging && job.judging && judgingDifferences(unrecorded.judging, job.judging).length > 0)
    clashes.push("(the file records no judging, so the defaults stand for it; you can add one by hand)");
  if (file.judging && !job.judging) clashes.push("the file records its judging, and the job's is unknown");

  const newCases = job.cases.filter((each) => !twins.has(each));
  if (newCases.length === 0) return { additions: [], clashes };
  const needed = new Set(newCases.map(({ taskId }) => taskId)).difference(
    new Set(file.tasks.map(({ id }) => id)),
  );
  const material = { cases: newCases, tasks: job.tasks.filter(({ id }) => needed.has(id)) };

  const [held, brought] = [fileHashes(file), fileHashes(job)];
  const heldAs = new Map([...held].map(([name, hash]) => [hash, name]));
  const [names, ids] = [new Set(held.keys()), new Set(file.cases.map(({ id }) => id))];
  const renamed = new Map(
    [...namedFiles(material)].map((name) => [
      name,
      heldAs.get(brought.get(name) ?? "") ?? claimName(name, names),
    ]),
  );
  const { cases, tasks } = renameFiles(material, (name) => renamed.get(name) ?? name);
  const additions: Addition[] = [
    ...(file.version < VERSION ? [{ path: ["version"], value: VERSION }] : []),
    ...cases.map((each, index) => ({
      path: ["cases", file.cases.length + index],
      value: { ...each, id: claimName(each.id, ids) },
    })),
    ...tasks.map((value, index) => ({ path: ["tasks", file.tasks.length + index], value })),
    ...[...renamed]
      .filter(([, name]) => !held.has(name))
      .map(([was, name]) => ({ path: ["files", name], value: job.files?.[was] })),
  ];
  return { additions, clashes };
}
