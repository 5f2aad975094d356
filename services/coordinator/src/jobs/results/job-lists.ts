import { caseResults } from "@mishap/results/figures/case-results";
import type { CaseResult } from "@mishap/schemas/results/figures";
import type { FindingGroup } from "@mishap/schemas/results/finding";
import type { Case } from "@mishap/schemas/tasks/suite";
import { groupFindings } from "../../method/proof/rank-findings.ts";
import type { Database } from "../../store/database/tables.ts";
import { readJobPlan } from "../../store/jobs/job-reads.ts";
import { allFindings } from "../../store/results/findings.ts";
import { readCountedJob } from "./read-figures.ts";

// The lists of a job that are made whole at each reading. The others are paged by the store.

export async function listCases(db: Database, jobId: string): Promise<Case[]> {
  return (await readJobPlan(db, jobId)).input.cases ?? [];
}

export async function listCaseResults(db: Database, jobId: string): Promise<CaseResult[]> {
  return caseResults(await readCountedJob(db, jobId));
}

export async function listFindingGroups(db: Database, jobId: string): Promise<FindingGroup[]> {
  return groupFindings(await allFindings(db, jobId));
}
