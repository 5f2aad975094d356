import { modelName } from "@mishap/schemas/common/model-choice";
import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { JobPlan, StoredEpisode } from "@mishap/schemas/jobs/job-input";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { roleModels } from "@mishap/schemas/jobs/role-models";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Case, GivenSeed } from "@mishap/schemas/tasks/suite";
import type { Database } from "../../store/database/tables.ts";
import { findJobPlans, type StoredPlan } from "../../store/jobs/job-reads.ts";
import { findEndedEpisodes, findFindings, findUnrejectedSeeds } from "../../store/results/across-jobs.ts";
import { refuse } from "../refusals.ts";

export async function earlierJobs(db: Database, jobIds: readonly string[]): Promise<StoredPlan[]> {
  const rows = await findJobPlans(db, jobIds);
  requireAll("jobs", "job", jobIds, rows);
  return rows;
}

export async function earlierFindings(db: Database, { jobs, findingIds }: JobSpec): Promise<Finding[]> {
  const findings = await findFindings(db, jobs, findingIds);
  requireAll("findingIds", "finding", findingIds ?? [], findings);
  return findings;
}

/** Those that passed the filter, or were given. */
export async function earlierSeeds(db: Database, jobIds: readonly string[]): Promise<GivenSeed[]> {
  return (await findUnrejectedSeeds(db, jobIds))
    .filter(({ evaluation }) => evaluation?.accepted !== null)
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
  const rows = await findEndedEpisodes(db, jobs, episodeIds);
  requireAll("episodeIds", "finished episode", episodeIds ?? [], rows);
  return rows;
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
    refiner: foundBy && modelName(roleModels(foundBy.settings.models).refiner),
  };
}

function requireAll(
  field: string,
  noun: string,
  wanted: readonly string[],
  found: readonly { id: string }[],
): void {
  const known = new Set(found.map(({ id }) => id));
  const missing = wanted.filter((id) => !known.has(id));
  if (missing.length > 0) refuse(field, `there is no ${noun} ${missing.slice(0, 20).join(", ")}`);
}
