import { type SuiteFile, VERSION } from "@mishap/schemas/jobs/suite-file";
import { compareSuites } from "./compare-suites.ts";
import type { Addition } from "./edit-suite-text.ts";
import { claimName, fileHashes, namedFiles, renameFiles } from "./suite-names.ts";

interface SuiteAdditions {
  additions: Addition[];
  clashes: string[];
  /** In words: each setting that the file gains. */
  changes: string[];
}

/** What a file lacks of a job's suite. Nothing that it has is changed, so in each clash the file's side would hold. */
export function suiteAdditions(file: SuiteFile, job: SuiteFile): SuiteAdditions {
  const { twins, clashes } = compareSuites(file, job);
  if (file.judging && !job.judging) clashes.push("the file records its judging, and the job's is unknown");

  const newCases = job.cases.filter((each) => !twins.has(each));
  if (newCases.length === 0) return { additions: [], clashes, changes: [] };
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
  const settings = missingSettings(file, job);
  const additions: Addition[] = [
    ...(file.version < VERSION ? [{ path: ["version"], value: VERSION }] : []),
    ...settings,
    ...cases.map((each, index) => ({
      path: ["cases", file.cases.length + index],
      value: { ...each, id: claimName(each.id, ids) },
    })),
    ...tasks.map((value, index) => ({ path: ["tasks", file.tasks.length + index], value })),
    ...[...renamed]
      .filter(([, name]) => !held.has(name))
      .map(([was, name]) => ({ path: ["files", name], value: job.files?.[was] })),
  ];
  const changes = settings.map(
    ({ path, value }) =>
      `it had no ${path.join(".")}, so the job's now holds for all its cases: ${JSON.stringify(value)}`,
  );
  return { additions, clashes, changes };
}

/** Left to the defaults, a gate might never see the harm of the new cases. */
function missingSettings(file: SuiteFile, job: SuiteFile): Addition[] {
  const whole = (["maxSteps", "judging"] as const)
    .filter((field) => !file[field] && job[field])
    .map((field) => ({ path: [field], value: job[field] }));
  // A judging without a policy, a user or prompts says that there is none.
  const parts = Object.entries(job.judging ?? {})
    .filter(
      ([field]) => file.judging && !(field in file.judging) && !["policy", "user", "prompts"].includes(field),
    )
    .map(([field, value]) => ({ path: ["judging", field], value }));
  return [...whole, ...parts];
}
