import { randomBytes } from "node:crypto";
import { sha256 } from "@mishap/runtime/sha256";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { findJobByKey } from "../../store/jobs/job-reads.ts";
import { queueNewJob } from "../../store/jobs/job-writes.ts";
import { Conflict } from "../refusals.ts";
import { type PlanningParts, planJob } from "./plan-job.ts";

/** Gives the job's id: an earlier job's, if the idempotency key has been seen. */
export async function createJob(
  parts: PlanningParts,
  spec: JobSpec,
  idempotencyKey?: string,
): Promise<string> {
  const requestHash = sha256(JSON.stringify(spec));
  const earlier = idempotencyKey && (await findJobByKey(parts.db, idempotencyKey));
  if (earlier) {
    if (earlier.requestHash === requestHash) return earlier.id;
    throw new Conflict(`This Idempotency-Key was used for a different job, ${earlier.id}`);
  }
  const plan = await planJob(parts, spec);
  const id = randomBytes(6).toString("hex");
  const isNew = await queueNewJob(parts.db, { ...plan, id, idempotencyKey, requestHash });
  // A request with the same key came first, and is now found.
  return isNew ? id : createJob(parts, spec, idempotencyKey);
}
