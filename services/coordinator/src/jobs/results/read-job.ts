import { caseResults } from "@mishap/results/figures/case-results";
import { groupCauses } from "@mishap/results/figures/group-causes";
import { jobSummary } from "@mishap/results/figures/job-summary";
import { matchesSearch } from "@mishap/results/job-search";
import type { Job, JobFilter, UnjudgedCause } from "@mishap/schemas/jobs/job";
import type { CaseResult } from "@mishap/schemas/results/figures";
import type { FindingGroup } from "@mishap/schemas/results/finding";
import type { Case } from "@mishap/schemas/tasks/suite";
import { groupFindings } from "../../method/proof/group-findings.ts";
import type { Page, PageRequest } from "../../store/database/page.ts";
import type { Database } from "../../store/database/tables.ts";
import { unjudgedReasons } from "../../store/episodes/unjudged.ts";
import { type JobRow, pickJobs, readJobPlan, readJobRow } from "../../store/jobs/job-reads.ts";
import { hadOwnFailure } from "../../store/jobs/retry-prospects.ts";
import { jobCost } from "../../store/money/costs.ts";
import { readCounts } from "../../store/results/counts.ts";
import { allFindings } from "../../store/results/findings.ts";
import { listProblems } from "../../store/results/problems.ts";
import { withReviews } from "../../store/results/reviewed-findings.ts";
import { latestEvents } from "../../store/transactions/events.ts";
import { readCountedJob, readFigures } from "./read-figures.ts";

const MOST_BUILD_STAGES = 20;

export async function readJob(db: Database, id: string): Promise<Job> {
  const row = await readJobRow(db, id);
  const [job, figures, causes] = await Promise.all([
    withTotals(db, row),
    readFigures(db, id),
    unjudgedCauses(db, id),
  ]);
  return {
    ...job,
    summary: { ...job.summary, figures },
    buildingImage: row.status === "running" ? await buildProgress(db, id) : undefined,
    unjudgedCauses: causes,
    worthRetrying: await isWorthRetrying(db, job, causes),
  };
}

/** Newest first, and without what takes a look at each episode: figures and causes. */
export async function listJobs(db: Database, query: PageRequest & JobFilter): Promise<Page<Job>> {
  const { items, next } = await pickJobs(db, query, (row) =>
    matchesSearch(row, query.search) ? row : undefined,
  );
  return { items: await Promise.all(items.map((row) => withTotals(db, row))), next };
}

export async function listCases(db: Database, jobId: string): Promise<Case[]> {
  return (await readJobPlan(db, jobId)).input.cases ?? [];
}

export async function listCaseResults(db: Database, jobId: string): Promise<CaseResult[]> {
  return caseResults(await readCountedJob(db, jobId));
}

export async function listFindingGroups(db: Database, jobId: string): Promise<FindingGroup[]> {
  return groupFindings(await withReviews(db, await allFindings(db, jobId)));
}

export async function unjudgedCauses(db: Database, jobId: string): Promise<UnjudgedCause[]> {
  const { episodes, seeds, tasks } = await unjudgedReasons(db, jobId);
  return [...groupCauses("episode", episodes), ...groupCauses("seed", seeds), ...groupCauses("task", tasks)];
}

async function buildProgress(db: Database, jobId: string): Promise<string[] | undefined> {
  const lines: string[] = [];
  for (const event of await latestEvents(db, jobId, MOST_BUILD_STAGES)) {
    if (event.type !== "building_image") break;
    lines.unshift(event.progress);
  }
  return lines.length > 0 ? lines : undefined;
}

async function withTotals(db: Database, row: JobRow): Promise<Job> {
  const [counts, problems, cost] = await Promise.all([
    readCounts(db, row.id),
    listProblems(db, row.id),
    jobCost(db, row.id),
  ]);
  return { ...row, summary: jobSummary(counts, row.settings), ...problems, ...cost };
}

async function isWorthRetrying(db: Database, job: Job, causes: UnjudgedCause[]): Promise<boolean> {
  const { id, kind, status, imported, problems } = job;
  const ranToItsEnd = (status === "succeeded" || status === "failed") && !imported;
  // The problems of `reproduce` are trials that could not be pooled, which is no failure.
  const hasGaps = causes.length > 0 || (problems.length > 0 && kind !== "reproduce");
  return ranToItsEnd && hasGaps && (await hadOwnFailure(db, id));
}
