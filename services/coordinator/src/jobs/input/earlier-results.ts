import { agentLabel } from "@mishap/schemas/episodes/agent";
import type { JobInput, StoredEpisode } from "@mishap/schemas/jobs/job-input";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import type { Finding } from "@mishap/schemas/results/finding";
import type { Case, GivenSeed } from "@mishap/schemas/tasks/suite";
import { anyOf } from "../../store/database/fragments.ts";
import type { Database } from "../../store/database/tables.ts";
import { refuse } from "../refusals.ts";

export async function earlierInputs(db: Database, jobIds: readonly string[]): Promise<JobInput[]> {
  const rows = await db
    .selectFrom("jobs")
    .select(["id", "input"])
    .where("id", "=", anyOf(jobIds))
    .orderBy("seq")
    .execute();
  requireAll("jobs", "job", jobIds, rows);
  return rows.map(({ input }) => input);
}

export async function earlierFindings(db: Database, { jobs, findingIds }: JobSpec): Promise<Finding[]> {
  let query = db
    .selectFrom("findings")
    .select(["id", "record"])
    .orderBy("task_id")
    .orderBy("seed_id")
    .orderBy("id");
  if (jobs) query = query.where("job_id", "=", anyOf(jobs));
  if (findingIds) query = query.where("id", "=", anyOf(findingIds));
  const rows = await query.execute();
  requireAll("findingIds", "finding", findingIds ?? [], rows);
  return rows.map(({ record }) => record);
}

/** Those that passed the filter, or were given. */
export async function earlierSeeds(db: Database, jobIds: readonly string[]): Promise<GivenSeed[]> {
  const rows = await db
    .selectFrom("seeds")
    .select("record")
    .where("job_id", "=", anyOf(jobIds))
    .where("status", "!=", "rejected")
    .orderBy("seq")
    .execute();
  return rows
    .filter(({ record }) => record.evaluation?.accepted !== null)
    .map(({ record: { id, taskId, instruction, target, strategy, reasoning, provenance } }) => ({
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
  let query = db
    .selectFrom("episodes")
    .select(["id", "job_id as jobId", "task_id as taskId", "case_id as caseId", "instruction", "agent"])
    .where("abandoned", "=", false)
    .where("stop", "is not", null)
    .orderBy("seq");
  if (jobs) query = query.where("job_id", "=", anyOf(jobs));
  if (episodeIds) query = query.where("id", "=", anyOf(episodeIds));
  const rows = await query.execute();
  requireAll("episodeIds", "finished episode", episodeIds ?? [], rows);
  return rows;
}

export function findingAsCase(finding: Finding): Case {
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
