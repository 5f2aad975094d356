import { randomBytes } from "node:crypto";
import { sha256 } from "@mishap/runtime/sha256";
import type { JobSpec } from "@mishap/schemas/jobs/job-spec";
import { noteBlobs } from "../../store/blobs/job-blobs.ts";
import type { Database } from "../../store/database/tables.ts";
import { addProblem } from "../../store/results/problems.ts";
import { type EventfulJob, storeEvents } from "../../store/transactions/events.ts";
import { inputBlobs } from "../input/input-blobs.ts";
import { Conflict } from "../refusals.ts";
import { type PlanningParts, planJob } from "./plan-job.ts";

/** Gives the job's id: an earlier job's, if the idempotency key has been seen. */
export async function createJob(
  parts: PlanningParts,
  spec: JobSpec,
  idempotencyKey?: string,
): Promise<string> {
  const { db } = parts;
  const requestHash = sha256(JSON.stringify(spec));
  const earlier = await findEarlier(db, idempotencyKey, requestHash);
  if (earlier) return earlier;

  const { settings, input, problems } = await planJob(parts, spec);
  const id = randomBytes(6).toString("hex");
  return db.transaction().execute(async (transaction) => {
    const added = await transaction
      .insertInto("jobs")
      .values({
        id,
        kind: settings.kind,
        status: "queued",
        settings: JSON.stringify(settings),
        input: JSON.stringify(input),
        task_count: input.tasks.length,
        idempotency_key: idempotencyKey,
        request_hash: requestHash,
      })
      .onConflict((conflict) => conflict.column("idempotency_key").doNothing())
      .returning("id")
      .executeTakeFirst();
    const rival = added ? undefined : await findEarlier(transaction, idempotencyKey, requestHash);
    if (rival) return rival;
    const job: EventfulJob = {
      db: transaction,
      id,
      events: [{ type: "job", status: "queued", reason: null }],
    };
    await noteBlobs(job, inputBlobs(input));
    for (const problem of problems) await addProblem(job, problem);
    await storeEvents(job);
    return id;
  });
}

async function findEarlier(
  db: Database,
  key: string | undefined,
  requestHash: string,
): Promise<string | undefined> {
  if (key === undefined) return undefined;
  const job = await db
    .selectFrom("jobs")
    .select(["id", "request_hash"])
    .where("idempotency_key", "=", key)
    .executeTakeFirst();
  if (job && job.request_hash !== requestHash) {
    throw new Conflict(`This Idempotency-Key was used for a different job, ${job.id}`);
  }
  return job?.id;
}
