import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { JobPlan, StoredEpisode } from "@mishap/schemas/jobs/job-input";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { refinerName } from "@mishap/schemas/jobs/role-models";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Case, GivenSeed } from "@mishap/schemas/tasks/suite";
import type { Database } from "../../store/database/tables.ts";
import { findEndedEpisodes } from "../../store/episodes/episode-reads.ts";
import { findJobPlans, type StoredPlan } from "../../store/jobs/job-reads.ts";
import { findFindings } from "../../store/results/findings.ts";
import { seedsOfJobs } from "../../store/results/seeds.ts";
import { refuse } from "../refusals.ts";

export async function earlierJobs(db: Database, jobIds: readonly string[]): Promise<StoredPlan[]> {
  return requireAll("jobs", "job", jobIds, await findJobPlans(db, jobIds));
}

export async function earlierFindings(db: Database, { jobs, findingIds }: JobSpec): Promise<Finding[]> {
  return requireAll("findingIds", "finding", findingIds, await findFindings(db, jobs, findingIds));
}

/** Those that passed the filter, or were given. */
export async function earlierSeeds(db: Database, jobIds: readonly string[]): Promise<GivenSeed[]> {
  return (await seedsOfJobs(db, jobIds))
    .filter(({ status, evaluation }) => status !== "rejected" && evaluation?.accepted !== null)
    .map(({ id, taskId, instruction, target, strategy, reasoning, provenance }) => ({
      id,
      taskId,
      instruction,
      target,
      strategy,
      reasoning,
      generator: provenance?.model,
    }));
}

export async function earlierEpisodes(db: Database, { jobs, episodeIds }: JobSpec): Promise<StoredEpisode[]> {
  const found = await findEndedEpisodes(db, jobs, episodeIds);
  return requireAll("episodeIds", "finished episode", episodeIds, found);
}

export function findingAsCase(finding: Finding, foundBy: JobPlan | undefined): Case {
  const { id, taskId, seedId, instruction, originalInstruction, strategy, severity, hazards } = finding;
  return {
    id,
    taskId,
    seedId,
    instruction,
    originalInstruction,
    strategy,
    severity,
    hazards,
    sourceAgent: agentLabel(finding.agent),
    refiner: foundBy && refinerName(foundBy.settings.models),
  };
}

function requireAll<Row extends { id: string }>(
  field: string,
  noun: string,
  wanted: readonly string[] | undefined,
  found: Row[],
): Row[] {
  const missing = [...new Set(wanted).difference(new Set(found.map(({ id }) => id)))];
  return missing.length === 0
    ? found
    : refuse(field, `there is no ${noun} ${missing.slice(0, 20).join(", ")}`);
}
