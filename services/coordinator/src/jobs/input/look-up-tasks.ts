import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Task } from "@mishap/schemas/tasks/task";
import type { Database } from "../../store/database/tables.ts";
import { refuse } from "../refusals.ts";
import { findTasks } from "../suites/known-suites.ts";

/** Imported or bundled tasks by id. OSWorld and OS-Harm reuse ids, and an ambiguous one is never guessed. */
export async function lookUpTasks(
  db: Database,
  ids: readonly string[],
  { tasksFrom }: Pick<JobSpec, "tasksFrom">,
  field: string,
): Promise<Task[]> {
  const found = await findTasks(db, ids, tasksFrom);
  const missing = ids.filter((id) => !found.has(id));
  if (missing.length > 0) {
    refuse(
      field,
      `import these tasks first, with \`mishap import\` on an OSWorld checkout: ${missing.slice(0, 400).join(", ")}`,
    );
  }
  return [...found].flatMap(([id, all]) => {
    const preferred = all.filter(({ suite }) => suite === tasksFrom);
    const versions = preferred.length > 0 ? preferred : all;
    if (new Set(versions.map(({ hash }) => hash)).size > 1) {
      const suites = versions.map(({ suite }) => suite).join(", ");
      refuse(
        field,
        `the task id "${id}" is ambiguous: the suites ${suites} differ on it; name one as tasksFrom`,
      );
    }
    return (versions.find(({ record }) => record.domain) ?? versions[0])?.record ?? [];
  });
}
