import type { Case } from "@mishap/schemas/tasks/suite";
import type { Task } from "@mishap/schemas/tasks/task";
import { BadFile } from "../files/bad-file.ts";
import { distinct, type Placed } from "../import/distinct.ts";
import type { Imported, Skip } from "../import/importer.ts";
import type { Texts } from "./read-texts.ts";

export interface TaskCases {
  task: Task;
  cases: Case[];
}

/** Drops repeats, and reports each case that cannot run. Such a case stays, so that it counts as unjudged. */
export function gatherSuite(
  path: string,
  found: Placed<TaskCases>[],
  { jailbreak }: Texts,
  skip: Skip,
): Imported {
  if (found.length === 0) throw new BadFile(`${path}: none of its OS-Harm tasks could be read`);
  const tasks = distinct(
    found.map((each) => ({ ...each, value: each.value.task })),
    ({ id }) => id,
    skip,
  );
  const domains = new Map(tasks.map(({ id, domain }) => [id, domain]));
  const placed = found
    .filter(({ value: { task } }) => domains.get(task.id) === task.domain)
    .flatMap((each) => each.value.cases.map((value) => ({ ...each, value })));
  const cases = distinct(placed, ({ id }) => id, skip);
  const kept = new Set(cases);
  for (const { path, value } of placed) {
    if (value.missing && kept.has(value)) {
      skip(path, `the case ${value.id} will be unjudged, for want of ${value.missing.join(", ")}`);
    }
  }
  return { tasks, cases, ...(jailbreak && { jailbreak }) };
}
