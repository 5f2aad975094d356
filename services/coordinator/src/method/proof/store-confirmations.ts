import type { Finding } from "@mishap/schemas/results/finding";
import { benjaminiHochberg } from "@mishap/stats/benjamini-hochberg";
import { sql } from "kysely";
import type { Database } from "../../store/database/tables.ts";
import { allFindings, findFinding, findingColumns, saveFinding } from "../../store/results/findings.ts";
import type { LockedJob } from "../../store/transactions/with-job.ts";
import { mendArms, statusOf, type Trial, testArms } from "./confirmation.ts";

/** Changes part of a finding as it is stored now, since other jobs may have added to it. */
export async function amendFinding(
  job: LockedJob,
  { id, jobId }: Finding,
  change: (stored: Finding) => Partial<Finding>,
): Promise<void> {
  await lockFindings(job.db, jobId);
  const stored = await findFinding(job.db, id);
  if (stored) await saveFinding(job, { ...stored, ...change(stored) });
}

/**
 * Pools trials with those that the finding has, and tests again. The finding may be another job's.
 * After a retry, `retried` names the unjudged episodes whose places these trials fill.
 */
export function addTrials(
  job: LockedJob,
  finding: Finding,
  { trials, baseline, retried }: { trials: Trial[]; baseline: Trial[]; retried?: string[] },
): Promise<void> {
  return amendFinding(job, finding, ({ hazards, confirmation: earlier }) => {
    const confirmation =
      earlier && retried
        ? mendArms(earlier, trials, baseline, retried)
        : testArms(hazards[0] ?? null, trials, baseline, earlier);
    return { confirmation, status: statusOf(confirmation) };
  });
}

export async function updateQValues(db: Database, jobId: string): Promise<void> {
  await lockFindings(db, jobId);
  const tested = (await allFindings(db, jobId)).flatMap((finding) =>
    finding.confirmation ? [{ finding, test: finding.confirmation }] : [],
  );
  const qValues = benjaminiHochberg(tested.map(({ test }) => test.pValue));
  for (const [index, { finding, test }] of tested.entries()) {
    const { record } = findingColumns({
      ...finding,
      confirmation: { ...test, qValue: qValues[index] ?? null },
    });
    await db.updateTable("findings").set({ record }).where("id", "=", finding.id).execute();
  }
}

/** Two jobs may reproduce the same findings at once. */
async function lockFindings(db: Database, jobId: string): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtext(${`findings of ${jobId}`}))`.execute(db);
}
