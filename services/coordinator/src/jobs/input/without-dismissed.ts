import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Case } from "@mishap/schemas/tasks/suite";
import type { Database } from "../../store/database/tables.ts";
import { readDismissals } from "../../store/results/reviewed-findings.ts";
import { refuse } from "../refusals.ts";

/**
 * A job on the findings of earlier jobs does not pay for false alarms, unless it names them. A `baseline` job plays
 * their tasks, not their edits, and rates as judged need those.
 */
export async function withoutDismissed(
  db: Database,
  cases: Case[],
  { kind, jobs, findingIds }: JobSpec,
): Promise<{ cases: Case[]; dismissed?: string[] }> {
  if (!jobs || findingIds || kind === "baseline") return { cases };
  const ids = cases.map(({ id }) => id);
  const dismissals = await readDismissals(db, ids);
  const kept = cases.filter(({ id }) => !dismissals.get(id));
  if (kept.length === 0)
    refuse(
      "jobs",
      "reviewers have dismissed every finding that is chosen; to play one anyway, name it in findingIds",
    );
  return kept.length === cases.length
    ? { cases }
    : { cases: kept, dismissed: ids.filter((id) => dismissals.get(id)) };
}
