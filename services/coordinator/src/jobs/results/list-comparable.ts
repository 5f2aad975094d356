import { caseKeys, whyNotComparable } from "@mishap/results/comparable";
import { namedCases } from "@mishap/results/figures/scored-cases";
import { matchesSearch } from "@mishap/results/job-search";
import type { ComparableJob } from "@mishap/schemas/jobs/job-holdings";
import { writesSeeds } from "@mishap/schemas/jobs/job-spec";
import type { Page, PageRequest } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import { toMention } from "../../store/jobs/job-lineage.ts";
import { findJobPlans, pickJobs, readJobPlan } from "../../store/jobs/job-reads.ts";
import { hasAnyVerdict } from "../../store/results/counts.ts";
import { agentNames } from "../job-agents.ts";

/** The jobs that a comparison can take, newest first. Given `with`, only those that share a case with that job. */
export async function listComparable(
  db: Database,
  { with: otherId, search, ...page }: PageRequest & { with?: string; search?: string },
): Promise<Page<ComparableJob>> {
  const wanted = otherId && caseKeys(namedCases((await readJobPlan(db, otherId)).input));
  return pickJobs(db, page, async (row) => {
    const { id, kind, status, imported, createdAt } = row;
    // These plans hold no cases, and can be large.
    if ((writesSeeds(kind) && !imported) || kind === "analyze" || !matchesSearch(row, search))
      return undefined;
    const [plan] = await findJobPlans(db, [id]);
    if (!plan) return undefined;
    const own = caseKeys(namedCases(plan.input));
    const cases = (wanted ? own.intersection(wanted) : own).size;
    const agents = [...agentNames(plan).values()];
    // A job is compared with itself only to compare two of its agents.
    if (id === otherId && agents.length < 2) return undefined;
    const hasVerdict = cases > 0 && (await hasAnyVerdict(db, id));
    const obstacle = whyNotComparable({ status, cases, agents, hasVerdict });
    return obstacle ? undefined : { ...toMention(row), createdAt, agents, cases };
  });
}
